// What can only be learnt by being in a window before the page's own scripts.

import { contextOf } from "../../browser/driver/api.js";

/** @import { Page } from "../../browser/driver/types.js" */

/** A longer timer is a time limit or a reminder, not part of rendering or of a call. */
const LONGEST_TIMER_MS = 3000;

/**
 * Keeps the set of the page's timers that have yet to fire. They run on the real clock, as do the
 * servers that they wait for.
 * @param {Page} page
 * @param {Set<unknown>} pending
 */
export function noteTimers(page, pending) {
  const { setTimeout, clearTimeout } = page;
  /** @type {(callback: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
  page.setTimeout = (callback, delay = 0, ...rest) => {
    if (typeof callback !== "function" || delay > LONGEST_TIMER_MS) return setTimeout(callback, delay, ...rest);
    const fire = () => {
      pending.delete(id);
      callback.apply(page, rest);
    };
    const id = setTimeout(fire, delay);
    pending.add(id);
    return id;
  };
  page.clearTimeout = (id) => {
    pending.delete(id);
    clearTimeout(id);
  };
}

/** @typedef {{ type: string, on: "window" | "document" | "modelContext" | "form" }} Listener */

/**
 * Notes the listeners for events that have to do with tools.
 * @param {Page} page
 * @returns {() => { listeners: Listener[], contextHasEvents: boolean }}
 */
export function noteListeners(page) {
  const isAboutTools = (/** @type {string} */ type) => /^(on)?tool/i.test(type);
  /** @type {{ type: string, target: unknown }[]} */
  const added = [];
  const { addEventListener } = page.EventTarget.prototype;
  /** @type {typeof addEventListener} */
  page.EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (isAboutTools(String(type))) added.push({ type: String(type), target: this ?? page });
    return addEventListener.call(this, type, ...rest);
  };
  return () => {
    const context = contextOf(page);
    /** @type {Map<any, Listener["on"]>} */
    const places = new Map().set(page, "window").set(page.document, "document").set(context ?? {}, "modelContext");
    const assigned = [...places.keys()].flatMap((target) =>
      [...Object.keys(target), "ontoolactivated", "ontoolcancel"]
        .filter((key) => /^ontool/i.test(key) && typeof target[key] === "function")
        .map((key) => ({ type: key.slice(2), target })),
    );
    const listeners = [...added, ...assigned].flatMap(({ type, target }) => {
      const on = target instanceof page.HTMLFormElement ? "form" : places.get(target);
      return on ? [{ type, on }] : [];
    });
    // This is how the guide has a page find out where the events fire.
    return { listeners, contextHasEvents: Boolean(context && "ontoolactivated" in context) };
  };
}
