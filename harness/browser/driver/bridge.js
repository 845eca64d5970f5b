// The harness's end of the driver. It can only evaluate expressions, so each one resolves with the
// next message: a request for something that only the harness can do, or the observations.

import { contextOf } from "./api.js";
import { read } from "./dom.js";
import { pointAt } from "./pointer.js";
import { ReusedFrame } from "./reused-frame.js";
import { Run } from "./run.js";
import { deferred, nextTask } from "./tasks.js";

/** @import { ShortCuts } from "./reused-frame.js" */
/** @import { Host, Page, Scenario } from "./types.js" */

export class Bridge {
  /** @type {PromiseWithResolvers<string>} */
  #message = deferred();
  /** @type {PromiseWithResolvers<any>} */
  #reply = deferred();
  /** @type {ReusedFrame | undefined} */
  #frame;
  #page;

  /** @param {Page} page The top window. */
  constructor(page) {
    this.#page = page;
  }

  /**
   * From now on, scenarios are written into a frame of this page.
   * @param {string | null} polyfill
   * @param {ShortCuts} shortCuts
   */
  reuseFrame(polyfill, shortCuts) {
    this.#frame = new ReusedFrame(this.#page, polyfill, shortCuts);
    return "";
  }

  /** Says what answers in this page. */
  identify() {
    const context = contextOf(this.#page);
    return JSON.stringify({
      native: Boolean(this.#page.__conformNative),
      present: Boolean(context?.getTools ?? this.#page.navigator.modelContextTesting),
      error: this.#page.__conformError,
    });
  }

  /**
   * Runs scenarios in the reused frame if there is one, else one scenario in this very page.
   * @param {string} json
   * @param {boolean} stringArguments
   */
  start(json, stringArguments) {
    /** @type {Host} */
    const host = {
      stringArguments,
      beforeSteps() {
        // `webmcp-conform debug` stops here. The page has loaded: set your breakpoints, then resume.
        debugger; // eslint-disable-line no-debugger
      },
      click: async (element) => this.#send({ click: await pointAt(element) }),
      keys: (_element, keys) => this.#send({ keys }),
      requests: (count) => this.#send({ requests: count }),
      agentCall: (answer, { tool, args }, call, step) =>
        this.#send({ agentCall: { answer, tool, args, call, step } }),
    };
    const scenarios = JSON.parse(json);
    this.#message = deferred();
    (this.#frame?.observeAll(scenarios, host) ?? this.#observeHere(scenarios[0], host)).then(
      (done) => this.#send({ done }),
      (error) => this.#send({ failed: String(error) }),
    );
    return this.#message.promise;
  }

  /** @param {unknown} reply */
  resume(reply) {
    this.#message = deferred();
    this.#reply.resolve(reply);
    return this.#message.promise;
  }

  /**
   * @param {Scenario} scenario
   * @param {Host} host
   */
  async #observeHere(scenario, host) {
    // A browser's news that loading has stopped names no document, and may be about the one before.
    while (read(this.#page.document, "readyState") !== "complete") await nextTask();
    return [await new Run(this.#page, scenario, host).observe()];
  }

  /** @param {object} message */
  #send(message) {
    this.#reply = deferred();
    const json = JSON.stringify(message);
    // A lone surrogate has no UTF-8 form. Such escapes are rare, and the replacer is slow.
    const mend = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.#message.resolve(json.includes("\\ud") ? JSON.stringify(message, mend) : json);
    return this.#reply.promise;
  }
}
