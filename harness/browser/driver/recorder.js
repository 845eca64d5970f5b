// Listens to a page and writes the trace.

import { contextOf } from "./api.js";
import { activeIn, allIn, dataOf, invoke, labelOf, read, rootsOf, stateOf } from "./dom.js";

/** @import { Entry, EntryKind, FieldsOf, Page, ToolChangeEvent } from "./types.js" */

const TOOL_EVENTS = /** @type {const} */ (["toolactivated", "toolcancel", "toolchange"]);
const ELEMENT_EVENTS = /** @type {const} */ ([
  "input", "change", "invalid", "focus", "click", "keydown", "beforeinput", "reset",
]);

/** @param {string} type */
export const isToolEvent = (type) => TOOL_EVENTS.some((name) => name === type);

export class Recorder {
  /** @type {Entry[]} */
  trace = [];
  /** The number of the step under way, from 1. */
  step = 0;
  /** Counts all that happens, watched or not. The page has settled when this stops moving. */
  activity = 0;
  /** Navigations whose requests have not been collected yet. */
  navigations = 0;
  /** Whether each event has the elements that match the pseudo-classes, which takes a walk of the page. */
  readsActive = true;
  /** @type {SubmitEvent | undefined} */
  lastSubmit;
  /** @type {ToolChangeEvent[]} */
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

  /** @type {<Kind extends EntryKind>(type: Kind, fields: FieldsOf<Kind>) => void} */
  add = (type, fields) => void this.trace.push(/** @type {Entry} */ ({ type, step: this.step, ...fields }));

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

  /** @param {Event & { type: (typeof TOOL_EVENTS)[number], toolName?: unknown }} event */
  #onToolEvent = (event) => {
    this.activity++;
    const { type, toolName, currentTarget } = event;
    if (!this.watches(type)) return;
    /** @type {ToolChangeEvent} */
    const fields = { on: currentTarget === this.#page ? "window" : "modelContext", ...this.#flags(event) };
    if (type === "toolchange") this.#toolChanges.push(fields);
    // A name that is no string is left out, so that it fails its case and is no error of the protocol.
    else this.add(type, { toolName: typeof toolName === "string" ? toolName : undefined, ...fields });
  };

  /** @param {SubmitEvent & { type: (typeof ELEMENT_EVENTS)[number] | "submit" }} event */
  #onElementEvent = (event) => {
    const [element, { type }] = [/** @type {Element} */ (event.composedPath()[0]), event];
    if (this.#seen.has(event) || read(element, "nodeType") !== this.#page.Node.ELEMENT_NODE) return;
    this.#seen.add(event);
    this.activity++;
    if (type === "submit") this.lastSubmit = event;
    if (!this.watches(type)) return;
    const fields = { target: labelOf(element), ...this.#flags(event) };
    if (type === "input" || type === "change") this.add(type, { ...fields, value: stateOf(element) });
    else if (type !== "submit") this.add(type, fields);
    else {
      const [agentInvoked, submitter] = [event.agentInvoked === true, event.submitter ? labelOf(event.submitter) : null];
      this.add(type, { ...fields, agentInvoked, submitter, data: dataOf(this.#page, event) });
    }
  };

  /**
   * A polyfill's `modelContext` may hand its listeners any object as an event.
   * @param {Event} event
   * @returns {Omit<ToolChangeEvent, "on" | "count">}
   */
  #flags = (event) => ({
    bubbles: Boolean(event.bubbles),
    cancelable: Boolean(event.cancelable),
    composed: Boolean(event.composed),
    trusted: Boolean(event.isTrusted),
    interface: String(event.constructor?.name),
    active: this.readsActive ? activeIn(this.#page) : undefined,
  });
}
