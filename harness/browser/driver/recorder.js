// Listens to a page and writes the trace.

import { contextOf } from "./api.js";
import { activeIn, allIn, dataOf, invoke, labelOf, read, rootsOf, stateOf } from "./dom.js";

/** @import { Entry, Page } from "./types.js" */

export const TOOL_EVENTS = ["toolactivated", "toolcancel", "toolchange"];
const ELEMENT_EVENTS = ["input", "change", "invalid", "focus", "click", "keydown", "beforeinput", "reset"];

export class Recorder {
  /** @type {Entry[]} */
  trace = [];
  /** The number of the step under way, from 1. */
  step = 0;
  /** Counts all that happens, watched or not. The page has settled when this stops moving. */
  activity = 0;
  /** Navigations whose requests have not been collected yet. */
  navigations = 0;
  /** @type {SubmitEvent | undefined} */
  lastSubmit;
  /** @type {Entry[]} */
  #toolChanges = [];
  /** @type {WeakSet<Event>} */
  #seen = new WeakSet();
  #page;
  #watch;
  #signal;

  /**
   * @param {Page} page
   * @param {string[]} watch
   * @param {AbortSignal} signal Removes every listener.
   */
  constructor(page, watch, signal) {
    this.#page = page;
    this.#watch = new Set(watch);
    this.#signal = signal;
  }

  /** @param {string} type */
  watches = (type) => this.#watch.has(type);

  /** @type {(type: string, fields: object) => void} */
  add = (type, fields) => void this.trace.push({ type, step: this.step, ...fields });

  /** @type {(target: EventTarget, type: string, listener: (event: any) => void, capture?: boolean) => void} */
  listen = (target, type, listener, capture = false) => {
    const options = { capture, signal: this.#signal };
    try {
      invoke(target, "addEventListener", type, listener, options);
    } catch {
      // A polyfill's `modelContext` need not be a real EventTarget.
      target.addEventListener?.(type, listener, options);
    }
  };

  /** Where tool events may fire. */
  toolTargets = () => /** @type {EventTarget[]} */ ([contextOf(this.#page), this.#page].filter(Boolean));

  /** Listens to whatever is in the page now. Adding the same listener again does nothing. */
  attach() {
    for (const target of this.toolTargets()) {
      for (const type of TOOL_EVENTS) this.listen(target, type, this.#onToolEvent);
    }
    for (const root of rootsOf(this.#page.document)) {
      for (const type of ELEMENT_EVENTS) this.listen(root, type, this.#onElementEvent, true);
      const navigation = Reflect.get(root, "defaultView")?.navigation;
      if (navigation && this.watches("request")) this.listen(navigation, "navigate", this.#onNavigate);
    }
    // On the form itself, as a page would: a polyfill marks the event on its way down.
    for (const form of allIn(this.#page, "form")) this.listen(form, "submit", this.#onElementEvent);
  }

  /** The order of `toolchange` among other events is not steady, so it is summed up after them. */
  endStep() {
    const changes = this.#toolChanges.splice(0);
    if (changes.length) this.add("toolchange", { ...changes[0], count: changes.length });
  }

  /** @param {{ destination: { sameDocument: boolean, url: string } }} event */
  #onNavigate = ({ destination }) => {
    this.activity++;
    if (!destination.sameDocument && destination.url.startsWith("http")) this.navigations++;
  };

  /** @param {Event & { toolName?: string }} event */
  #onToolEvent = (event) => {
    this.activity++;
    if (!this.watches(event.type)) return;
    const on = event.currentTarget === this.#page ? "window" : "modelContext";
    if (event.type === "toolchange") this.#toolChanges.push({ type: event.type, on, ...this.#flags(event) });
    else this.add(event.type, { toolName: event.toolName, on, ...this.#flags(event) });
  };

  /** @param {SubmitEvent} event */
  #onElementEvent = (event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (this.#seen.has(event) || read(target, "nodeType") !== this.#page.Node.ELEMENT_NODE) return;
    this.#seen.add(event);
    this.activity++;
    if (event.type === "submit") this.lastSubmit = event;
    if (!this.watches(event.type)) return;
    /** @type {Record<string, unknown>} */
    const fields = { target: labelOf(target), ...this.#flags(event) };
    if (event.type === "input" || event.type === "change") fields.value = stateOf(target);
    if (event.type === "submit") {
      fields.agentInvoked = event.agentInvoked === true;
      fields.submitter = labelOf(event.submitter);
      fields.data = dataOf(this.#page, event);
    }
    this.add(event.type, fields);
  };

  /** @param {Event} event */
  #flags = (event) => ({
    bubbles: event.bubbles,
    cancelable: event.cancelable,
    composed: event.composed,
    trusted: event.isTrusted,
    interface: event.constructor.name,
    active: activeIn(this.#page),
  });
}
