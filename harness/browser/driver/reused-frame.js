// The fast path: scenarios are written into a frame, which costs far less than a navigation.

import { describeTool, listTools } from "./api.js";
import { allIn, invoke, read } from "./dom.js";
import { startPolyfill } from "./prepare.js";
import { Realm } from "./realm.js";
import { Run } from "./run.js";
import { nextTask } from "./tasks.js";

/** @import { Answer, Host, Page, Scenario } from "./types.js" */

/** Chromium gets slower with each page that a document has held. */
const LOADS_PER_FRAME = 200;
/** A reduction sends fewer, and its pages are to depend on earlier ones as little as can be. */
const MANY_PAGES = 3;

/** @typedef {{ restarts: boolean, keepsRunning: boolean, empties: boolean, hurries: boolean }} ShortCuts */

export class ReusedFrame {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** In Chromium, a document that has parsed a fragment no longer parses declarative shadow roots. */
  #hasParsedFragment = false;
  #loads = 0;
  /** Whether the polyfill has started in the frame, and has not been undone. */
  #isRunning = false;
  /** @type {Realm | undefined} */
  #realm;
  #top;
  #polyfill;
  #shortCuts;

  /**
   * @param {Page} top The window that holds the frame.
   * @param {string | null} polyfill Its source.
   * @param {ShortCuts} shortCuts The harness says what each means.
   */
  constructor(top, polyfill, shortCuts) {
    this.#top = top;
    this.#polyfill = polyfill;
    this.#shortCuts = shortCuts;
  }

  /**
   * @param {Scenario[]} scenarios
   * @param {Host} host
   */
  async observeAll(scenarios, host) {
    /** @type {Promise<Answer>[]} */
    const observations = [];
    const keepsRunning = this.#shortCuts.keepsRunning && scenarios.length >= MANY_PAGES;
    for (const scenario of scenarios) {
      const isStale = this.#loads >= LOADS_PER_FRAME;
      const onlyLists = !this.#polyfill && !scenario.steps && !scenario.waitMs;
      if (isStale || !onlyLists) await Promise.all(observations);
      // Only steps need the listeners that opening the document strips.
      if (this.#isRunning && (isStale || scenario.steps || !keepsRunning)) this.#undoPolyfill();
      if (isStale) this.#discard();
      let page = await this.#load(scenario);
      if (this.#hasParsedFragment && allIn(page, "template[shadowrootmode]").length) {
        await Promise.all(observations);
        this.#discard();
        page = await this.#load(scenario);
      }
      if (onlyLists) {
        // The browser registers forms in tasks that are already queued, and answers in order, so
        // the next page need not wait for the answer.
        await nextTask();
        const notes = { timing: {} };
        observations.push(listTools(page).then((records) => ({ tools: records.map(describeTool), notes })));
      } else {
        observations.push(Promise.resolve(await this.#play(page, scenario, host)));
      }
    }
    return Promise.all(observations);
  }

  /**
   * @param {Page} page
   * @param {Scenario} scenario
   * @param {Host} host
   */
  async #play(page, scenario, host) {
    const { document } = page;
    const run = new Run(page, scenario, { ...host, hurries: this.#shortCuts.hurries });
    const observation = await run.observe();
    if (this.#frame?.contentDocument !== document) throw new Error("the page navigated away");
    this.#hasParsedFragment ||= run.hasParsedFragment;
    // Ending these is not enough: in Chromium 150, later calls in the frame then go astray.
    const hasLeftovers = run.registrations.length || run.calls.some((call) => !call.result);
    if (this.#polyfill) {
      if (scenario.steps) this.#undoPolyfill();
    } else if (hasLeftovers && this.#shortCuts.empties) {
      for (const { controller } of run.registrations) controller.abort();
      invoke(document, "replaceChildren");
    } else if (hasLeftovers) this.#discard();
    return observation;
  }

  /** Opening the document again strips a polyfill of its listeners, so it must start anew. */
  #undoPolyfill() {
    this.#isRunning = false;
    if (this.#realm) invoke(this.#page().document, "replaceChildren");
    if (this.#realm?.restore()) return;
    this.#shortCuts.restarts = false;
    this.#discard();
  }

  #discard() {
    this.#frame?.remove();
    this.#frame = this.#realm = undefined;
    this.#hasParsedFragment = this.#isRunning = false;
    this.#loads = 0;
  }

  #page() {
    if (!this.#frame) {
      this.#frame = this.#top.document.createElement("iframe");
      // The name tells the preload script to wait until the document has been opened.
      this.#frame.name = "webmcp-conform-reused";
      // A transparent frame is laid out and takes clicks, but is never painted.
      this.#frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0;opacity:0";
      this.#top.document.body.append(this.#frame);
    }
    return /** @type {Page} */ (this.#frame.contentWindow);
  }

  /** @param {Scenario} scenario */
  async #load({ html, steps }) {
    const page = this.#page();
    this.#loads++;
    // Layout is most of the cost of a page, and only focus, clicks and polyfills can depend on it.
    this.#frame?.toggleAttribute("hidden", !steps && !this.#polyfill);
    invoke(page.document, "open");
    if (this.#shortCuts.restarts) this.#realm ??= new Realm(page);
    if (this.#isRunning && page.__conform) page.__conform.log.lines = [];
    else if (this.#polyfill) startPolyfill(page, this.#polyfill, { standsAlone: true });
    this.#isRunning = Boolean(this.#polyfill);
    invoke(page.document, "write", html);
    invoke(page.document, "close");
    // An external script or style sheet pauses the parser, even though it will never come.
    while (read(page.document, "readyState") === "loading") await nextTask();
    if (steps) page.focus();
    return page;
  }
}
