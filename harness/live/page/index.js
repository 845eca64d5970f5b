// What the harness asks of a running page. It does the waiting itself, since only it sees the network.

import { contextOf, describeTool, listTools } from "../../browser/driver/api.js";
import { allIn, invoke, read, rootsOf } from "../../browser/driver/dom.js";
import { Call } from "./call.js";
import { choose, controlsOf } from "./fields.js";
import { markupOf } from "./markup.js";
import { noteListeners, noteTimers } from "./notes.js";

/** @import { Page } from "../../browser/driver/types.js" */

export class Inspector {
  /** @type {Call | undefined} */
  #call;
  /** @type {Set<unknown>} */
  #timers = new Set();
  /** A page may replace it. */
  #stringify = JSON.stringify;
  #page;

  /** @param {Page} page A window in which none of the page's scripts has run. */
  constructor(page) {
    this.#page = page;
    noteTimers(page, this.#timers);
    this.listeners = noteListeners(page);
    // Ahead of every listener that the page will add.
    page.addEventListener("submit", (event) => this.#call?.onSubmit(event), true);
  }

  /**
   * Runs a method, and gives its result as JSON.
   * @param {"pulse" | "rendered" | "chooseArguments" | "startCall" | "focusForReview" | "report"} method
   * @param {unknown[]} args
   */
  async ask(method, args) {
    // A lone surrogate has no UTF-8 form.
    const mend = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    return this.#stringify((await Reflect.apply(this[method], this, args)) ?? null, mend);
  }

  /** Enough to tell whether the page is still changing. */
  async pulse() {
    const [tools, forms, call] = [await this.#tools(), this.#forms(), this.#call];
    const sizes = forms.map((form) => read(form, "length"));
    return {
      state: this.#stringify([this.#page.location.href, tools, sizes, call?.recorder.trace.length, !call?.result]),
      hasTools: forms.length > 0 && (tools.length > 0 || !this.#hasApi()),
      hasTimers: this.#inspectors().some((inspector) => inspector.hasTimers()),
      call: call && {
        hasBegun: Boolean(call.result ?? call.recorder.trace.length),
        hasSettled: Boolean(call.result),
        awaitsReview: call.awaitsReview,
      },
    };
  }

  hasTimers = () => this.#timers.size > 0;

  async rendered() {
    const documents = this.#documents().filter((document, index) => !index || rootsOf(document).some(hasForm));
    return {
      hasApi: this.#hasApi(),
      isSecure: this.#page.isSecureContext,
      tools: await this.#tools(),
      forms: this.#forms().map((form) => invoke(form, "getAttribute", "toolname")),
      documents: documents.map((document) => ({
        url: read(document, "URL"),
        html: markupOf(document),
        ...inspectorOf(document)?.listeners(),
      })),
    };
  }

  /**
   * @param {string} tool
   * @param {[string, unknown[]][]} candidates For each parameter.
   */
  chooseArguments(tool, candidates) {
    const form = this.#formOf(tool);
    const chosen = candidates.map(([name, values]) => {
      const controls = form ? controlsOf(form, name) : [];
      return [name, controls.length ? choose(controls, values) : values[0]];
    });
    return Object.fromEntries(chosen);
  }

  /**
   * Says whether there is such a tool.
   * @param {string} tool
   * @param {string} json
   * @param {boolean} stringArguments
   */
  async startCall(tool, json, stringArguments) {
    const named = (await listTools(this.#page)).filter((record) => record.name === tool);
    const record = named.find((record) => record.window === this.#page) ?? named[0];
    this.#timers.clear();
    if (record) this.#call = new Call(this.#page, record, this.#formOf(tool), json, stringArguments);
    return Boolean(record);
  }

  focusForReview = () => this.#call?.focusForReview();

  report = () => this.#call?.report();

  #hasApi = () => Boolean(contextOf(this.#page) ?? this.#page.navigator.modelContextTesting);

  #tools = async () => (await listTools(this.#page)).map(describeTool);

  /** @returns {HTMLFormElement[]} */
  #forms = () => allIn(this.#page, "form[toolname]");

  /** @param {string} tool */
  #formOf = (tool) => this.#forms().find((form) => invoke(form, "getAttribute", "toolname") === tool);

  /** The page's document, then those of its same-origin frames. */
  #documents = () =>
    /** @type {Document[]} */ (rootsOf(this.#page.document).filter((root) => read(root, "nodeType") === Node.DOCUMENT_NODE));

  #inspectors = () => this.#documents().flatMap((document) => inspectorOf(document) ?? []);
}

/** @param {Document | ShadowRoot} root */
const hasForm = (root) => Boolean(invoke(root, "querySelector", "form"));

/** @type {(document: Document) => Inspector | undefined} */
const inspectorOf = (document) => read(document, "defaultView")?.__conformInspector;
