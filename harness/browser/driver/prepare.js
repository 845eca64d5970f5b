// What must run in a window before the implementation and the page's own scripts.

import { watchChannels } from "./channels.js";
import { Clock } from "./clock.js";
import { Log } from "./log.js";
import { useClock } from "./timers.js";

/** @import { Page } from "./types.js" */

export { awaitFrameNews } from "./barrier.js";

/**
 * Lets the driver see the work that scripts in this window put off, and the errors that they meet.
 * Call it before any of them runs.
 * @param {Page} page
 * @param {object} [options]
 * @param {boolean} [options.hasPolyfill] False if only the page's own scripts run here, whose
 *   messages and requests say nothing about the implementation.
 * @param {boolean} [options.standsAlone] True for a frame that holds a scenario, and is no part of one.
 */
export function prepare(page, { hasPolyfill = true, standsAlone = false } = {}) {
  // A frame's first document takes over the window of its about:blank.
  if (page.__conform) return;
  page.__conformNative = "modelContext" in page.document || "modelContext" in page.navigator;
  const shared = standsAlone ? undefined : page.frameElement?.ownerDocument.defaultView?.__conform;
  const instruments = shared ?? { clock: new Clock(page), log: new Log(), mayBeLate: false };
  Object.defineProperty(page, "__conform", { value: instruments, configurable: true });
  const { clock, log } = instruments;
  log.listenTo(page);
  useClock(page, clock, page.reportError?.bind(page) ?? ((error) => log.add("uncaught", error)));
  if (hasPolyfill) watchChannels(page, () => (instruments.mayBeLate = true));
}

/**
 * Prepares a window, and runs a polyfill in it.
 * @param {Page} page
 * @param {string} source
 * @param {{ standsAlone?: boolean }} [options]
 */
export function startPolyfill(page, source, options) {
  prepare(page, options);
  try {
    // As an indirect eval the polyfill is a global script, and a syntax error in it can be caught.
    page.eval(source);
  } catch (error) {
    page.__conformError = String(error);
  }
}
