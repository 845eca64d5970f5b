// Runs one scenario in a page that has loaded.

import { ACTIONS } from "./actions.js";
import { describeResult, describeTool, errorName, executeTool } from "./api.js";
import { allIn, findIn, invoke } from "./dom.js";
import { Log } from "./log.js";
import { Recorder, isToolEvent } from "./recorder.js";
import { Settling } from "./settling.js";
import { nextTask } from "./tasks.js";

/** @import { Action, Answer, CallResult, Handler, Host, Page, Scenario } from "./types.js" */

/** @typedef {Omit<CallResult, "call">} Outcome */
/** @typedef {{ controller: AbortController, result?: Outcome, reported?: boolean }} Call */

export class Run {
  /** Whether a step has inserted markup. */
  hasParsedFragment = false;
  /** @type {Call[]} */
  calls = [];
  /** @type {PromiseWithResolvers<unknown>[]} */
  responses = [];
  /** @type {{ name: string, controller: AbortController }[]} */
  registrations = [];
  /** The last record seen under each name, as an agent with an old list would hold it. */
  #records = new Map();
  #listeners;
  #scenario;
  #handlers;
  #settling;

  /**
   * @param {Page} page
   * @param {Scenario} scenario
   * @param {Host} host
   */
  constructor(page, scenario, host) {
    this.page = page;
    this.host = host;
    this.#scenario = scenario;
    this.#listeners = new page.AbortController();
    this.recorder = new Recorder(page, scenario.watch ?? [], this.#listeners.signal);
    this.log = page.__conform?.log ?? new Log();
    this.#settling = new Settling(page, scenario, this.recorder, this.log);
    this.#settling.isHasty = Boolean(host.hurries) && !scenario.steps;
    this.#handlers = (scenario.handlers ?? []).map((handler) => ({ handler, listener: this.#listenerFor(handler) }));
  }

  /** @returns {Promise<Answer>} */
  async observe() {
    await this.settle();
    const steps = this.#scenario.steps ?? [];
    if (steps.length) this.attach();
    this.host.beforeSteps?.();
    for (const action of steps) {
      this.log.step = ++this.recorder.step;
      if (action.do.startsWith("read-")) {
        // Reading starts nothing, so there is nothing to wait for.
        this.perform(action);
        continue;
      }
      // A task of its own, so that what the step queues runs as it would for a page's script.
      await nextTask();
      await this.perform(action);
      await this.settle();
      await this.#endStep();
    }
    // Not in `finish`: the page's handlers must still hear a call from the browser's own agent.
    this.#listeners.abort();
    return this.finish();
  }

  /** @param {string} selector */
  find = (selector) => findIn(this.page, selector);

  tools() {
    return this.#settling.listed.map(describeTool).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  }

  /** Attaches the recorder and the handlers to whatever is in the page now. */
  attach() {
    this.recorder.attach();
    for (const { handler, listener } of this.#handlers) {
      for (const target of this.#targetsOf(handler)) this.recorder.listen(target, handler.on, listener);
    }
  }

  /**
   * Does an action. What it throws, now or later, goes into the trace.
   * @param {Action} action
   * @param {Event} [event]
   */
  perform(action, event) {
    /** @param {unknown} error */
    const threw = (error) => {
      this.log.add("action-threw", error);
      this.recorder.add("threw", { action: action.do, error: errorName(error) });
    };
    try {
      return Promise.resolve(ACTIONS[action.do](this, /** @type {never} */ (action), event)).catch(threw);
    } catch (error) {
      threw(error);
    }
  }

  /**
   * Starts a call, and never waits for it: a call that stays pending costs no time.
   * @param {string} name
   * @param {string | null | undefined} json
   */
  call(name, json, aborted = false) {
    /** @type {Call} */
    const call = { controller: new this.page.AbortController() };
    this.calls.push(call);
    if (aborted) call.controller.abort();
    /** @param {Outcome} result */
    const settle = (result) => {
      call.result = result;
      this.recorder.activity++;
    };
    const record = this.#records.get(name);
    if (!record) return settle({ outcome: "unknown-tool" });
    executeTool(this.page, this.host, record, json ?? "{}", call.controller.signal).then(
      (value) => settle({ outcome: "resolved", ...describeResult(value) }),
      (error) => {
        this.log.add("call-rejected", error);
        settle({ outcome: "rejected", error: errorName(error) });
      },
    );
  }

  /** Waits until the page has come to rest. */
  async settle() {
    await this.#settling.settle();
    const { listed } = this.#settling;
    // Of two tools with one name, the page's own comes last and so is the one that is kept.
    const own = listed.filter((record) => record.window === this.page);
    for (const record of [...listed, ...own]) this.#records.set(record.name, record);
  }

  /** Ends the run. Calls that are still pending are recorded as such. */
  finish() {
    this.#report((call) => call.result ?? { outcome: "pending" });
    const notes = { timing: this.#settling.timing(), log: this.log.lines };
    return { tools: this.tools(), trace: this.recorder.trace, notes };
  }

  async #endStep() {
    this.recorder.endStep();
    this.#report((call) => call.result);
    const count = this.recorder.navigations;
    this.recorder.navigations = 0;
    if (count) for (const request of await this.host.requests(count)) this.recorder.add("request", request);
  }

  /** @param {(call: Call) => Outcome | undefined} resultOf */
  #report(resultOf) {
    this.calls.forEach((call, index) => {
      const result = resultOf(call);
      if (!result || call.reported) return;
      call.reported = true;
      if (this.recorder.watches("result")) this.recorder.add("result", { call: index + 1, ...result });
    });
  }

  /**
   * @param {Handler} handler
   * @returns {EventTarget[]}
   */
  #targetsOf({ on, target }) {
    if (isToolEvent(on)) return this.recorder.toolTargets();
    try {
      return target ? [this.find(target)] : allIn(this.page, "form");
    } catch {
      // A later step may insert the target.
      return [];
    }
  }

  /** @param {Handler} handler */
  #listenerFor({ when = [], once, actions }) {
    let spent = false;
    /** @param {SubmitEvent} event */
    return (event) => {
      const isValid = () => !invoke(/** @type {Element} */ (event.target), "matches", ":invalid");
      const holds = {
        agent: () => event.agentInvoked === true,
        user: () => event.agentInvoked !== true,
        valid: isValid,
        invalid: () => !isValid(),
      };
      if (spent || !when.every((condition) => holds[condition]())) return;
      spent = Boolean(once);
      for (const action of actions) this.perform(action, event);
    };
  }
}
