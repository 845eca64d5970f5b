// The fast path: scenarios are written into a frame, which costs far less than a navigation.
/* exported Stage */

class Stage {
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  /** In Chromium, a document that has parsed a fragment no longer parses declarative shadow roots. */
  #hasParsedFragment = false;
  #preload;

  /** @param {string | null} preload A polyfill, with all that runs around it. */
  constructor(preload) {
    this.#preload = preload;
  }

  /**
   * @param {Scenario} scenario
   * @param {Host} host
   */
  async observe(scenario, host) {
    const page = this.#load(scenario);
    if (!this.#preload && !scenario.steps) {
      // The browser registers forms in tasks that are already queued, and nothing else is going on.
      await nextTask();
      return { tools: (await listTools(page)).map(describeTool), trace: [] };
    }
    const { document } = page;
    const run = new Run(page, scenario, host);
    const observation = await run.observe();
    if (this.#frame?.contentDocument !== document) throw new Error("the page navigated away");
    // Opening the document again would keep these, and would strip a polyfill of its listeners.
    if (this.#preload || run.registrations.length || run.calls.some((call) => !call.result)) this.#discard();
    else this.#hasParsedFragment ||= JSON.stringify([scenario.steps, scenario.handlers]).includes('"insert"');
    return observation;
  }

  #discard() {
    this.#frame?.remove();
    this.#frame = undefined;
    this.#hasParsedFragment = false;
  }

  /** @param {Scenario} scenario */
  #load({ html, steps }) {
    if (this.#hasParsedFragment && /shadowrootmode/i.test(html)) this.#discard();
    if (!this.#frame) {
      this.#frame = document.createElement("iframe");
      // The name tells the preload script to wait until the document has been opened.
      this.#frame.name = "webmcp-conform-stage";
      this.#frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0";
      document.body.append(this.#frame);
    }
    // Layout is most of the cost of a page, and only focus, clicks and polyfills can depend on it.
    this.#frame.hidden = !steps && !this.#preload;
    const page = /** @type {Page} */ (this.#frame.contentWindow);
    invoke(Document, "open", page.document);
    if (this.#preload) page.eval(this.#preload);
    invoke(Document, "write", page.document, html);
    invoke(Document, "close", page.document);
    if (steps) page.focus();
    return page;
  }
}
