// One call of a tool on a running page, and all that the page does about it.

import { describeResult, describeTool, executeTool } from "../../browser/driver/api.js";
import { invoke, read } from "../../browser/driver/dom.js";
import { Recorder } from "../../browser/driver/recorder.js";
import { controlsOf, reactValueOf, valueOf } from "./fields.js";

/** @import { Host, Page, ToolRecord } from "../../browser/driver/types.js" */

const EVENTS = ["toolactivated", "toolcancel", "input", "change", "invalid", "click", "reset", "submit"];
const SUBMIT_BUTTON = "button:not([type=button],[type=reset]),input[type=submit],input[type=image]";

/** @param {Element} element */
const isVisible = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

export class Call {
  /** @type {object | undefined} */
  result;
  /** @type {Event | undefined} */
  submit;
  recorder;
  #responded = false;
  /** @type {WeakSet<Event>} */
  #heard = new WeakSet();
  /** @type {any[]} */
  #errors = [];
  /** What each parameter held when the implementation had filled it, before the page heard of that. */
  #asFilled = new Map();
  /** @type {object[] | undefined} */
  #submitted;
  /** @type {string[]} */
  #parameters;
  #form;

  /**
   * @param {Page} top
   * @param {ToolRecord} record
   * @param {HTMLFormElement | undefined} form An imperative tool has none.
   * @param {string} json
   * @param {boolean} stringArguments
   */
  constructor(top, record, form, json, stringArguments) {
    const page = form ? read(read(form, "ownerDocument"), "defaultView") : top;
    const { signal } = new page.AbortController();
    this.#form = form;
    this.#parameters = Object.keys(Object(describeTool(record).inputSchema).properties ?? {});
    this.recorder = new Recorder(page, EVENTS, signal);
    this.recorder.readsActive = false;
    const { listen } = this.recorder;
    listen(page, "error", (event) => this.#errors.push(event.error ?? event.message));
    listen(page, "unhandledrejection", (event) => this.#errors.push(event.reason));
    // Events of a frame or a shadow root may never reach the top window.
    for (const target of form ? [page, invoke(form, "getRootNode"), form] : []) {
      listen(target, "submit", this.onSubmit, true);
      listen(target, "input", this.#onInput, true);
    }
    this.recorder.attach();
    executeTool(top, /** @type {Host} */ ({ stringArguments }), record, json, signal).then(
      (value) => (this.result = { outcome: "resolved", value: describeResult(value).value }),
      (error) => (this.result = { outcome: "rejected", error: String(error) }),
    );
  }

  /** Whether the form is now for the user to submit. */
  get awaitsReview() {
    return Boolean(this.#form && !invoke(this.#form, "hasAttribute", "toolautosubmit") && !this.result && !this.submit);
  }

  /** Puts the focus where Enter submits the form, and says what a user would find. */
  focusForReview() {
    /** @type {HTMLElement[]} */
    const seen = [...read(/** @type {HTMLFormElement} */ (this.#form), "elements")].filter(isVisible);
    if (!seen.length) return "hidden";
    const button = seen.find((control) => control.matches(SUBMIT_BUTTON));
    const target = button ?? seen.find((control) => control.matches("input:read-write"));
    target?.focus();
    return target?.matches(":focus") ? "ready" : "unreachable";
  }

  report() {
    return {
      result: this.result,
      events: this.recorder.trace,
      fields: this.#submitted ?? this.#fields(),
      submission: this.submit && { prevented: this.submit.defaultPrevented, responded: this.#responded },
      errors: this.#errors.map(String),
      missesGlobal: this.#errors.some((error) => error?.name === "ReferenceError"),
    };
  }

  #fields() {
    return this.#parameters.flatMap((name) => {
      const controls = this.#form ? controlsOf(this.#form, name) : [];
      if (!controls.length) return [];
      const problem = controls.find((control) => !control.validity.valid)?.validationMessage;
      return [{ name, value: valueOf(controls), asFilled: this.#asFilled.get(name), inReact: reactValueOf(controls), problem }];
    });
  }

  /** @param {Event} event */
  #onInput = (event) => {
    const control = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (!this.#form || control.form !== this.#form || this.#heard.has(event)) return;
    this.#heard.add(event);
    const controls = controlsOf(this.#form, control.name.trim());
    if (controls.length) this.#asFilled.set(control.name.trim(), valueOf(controls));
  };

  /** @param {SubmitEvent} event */
  onSubmit = (event) => {
    if (event.composedPath()[0] !== this.#form) return;
    this.submit ??= event;
    this.#submitted ??= this.#fields();
    // A polyfill may give the event its method only later, on the way to the form.
    /** @type {((response: unknown) => void) | undefined} */
    let respondWith = event.respondWith;
    /** @param {unknown} response */
    const noting = (response) => {
      respondWith?.call(event, response);
      this.#responded = true;
    };
    const set = (/** @type {typeof respondWith} */ method) => void (respondWith = method);
    Reflect.defineProperty(event, "respondWith", { get: () => respondWith && noting, set, configurable: true });
  };
}
