// What must run in a window before the implementation and the page's own scripts.

import { trackTimers } from "./timers.js";

/** @import { Page } from "./types.js" */

export { awaitFrameNews } from "./barrier.js";

/**
 * Lets the driver see the work that scripts in this window put off. Call it before any of them runs.
 * @param {Page} page
 */
export function prepare(page) {
  page.__conformNative = "modelContext" in page.document || "modelContext" in page.navigator;
  trackTimers(page);
}
