// Runs before a polyfill or a page's scripts. It notes their short timers, so that the driver can
// wait for work that they put off, instead of sleeping in the hope that it is done.

import { deferred } from "./tasks.js";

/** @import { Page } from "./types.js" */

/** Longer timers are timeouts and polling, not deferred work. */
const LONGEST_DEFERRAL_MS = 100;

/** @param {Page} page */
export function trackTimers(page) {
  /** @type {NonNullable<Window["__conformTimers"]>} */
  const pending = new Map();
  Object.defineProperty(page, "__conformTimers", { value: pending, configurable: true });

  /**
   * @param {"setTimeout" | "requestAnimationFrame"} start
   * @param {("clearTimeout" | "clearInterval" | "cancelAnimationFrame")[]} stops
   */
  const track = (start, stops) => {
    /** @param {number} id */
    const release = (id) => {
      pending.get(start + id)?.resolve();
      pending.delete(start + id);
    };
    /** @type {Function} */
    const schedule = page[start].bind(page);
    /** @type {(callback: unknown, ...rest: unknown[]) => number} */
    const tracked = (callback, ...rest) => {
      if (typeof callback !== "function" || Number(rest[0]) > LONGEST_DEFERRAL_MS) {
        return schedule(callback, ...rest);
      }
      /** @param {unknown[]} args */
      const fire = (...args) => {
        release(id);
        callback.apply(page, args);
      };
      const id = schedule(fire, ...rest);
      pending.set(start + id, deferred());
      return id;
    };
    page[start] = tracked;
    for (const stop of stops) {
      const cancel = page[stop].bind(page);
      page[stop] = (/** @type {any} */ id) => {
        release(id);
        cancel(id);
      };
    }
  };
  track("setTimeout", ["clearTimeout", "clearInterval"]);
  if ("requestAnimationFrame" in page) track("requestAnimationFrame", ["cancelAnimationFrame"]);
}
