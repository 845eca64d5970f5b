// The usual ways in which a page hands work to something that no clock of ours can hurry.

/** @import { Page } from "./types.js" */

const GLOBALS = ["Worker", "SharedWorker", "MessageChannel", "BroadcastChannel", "WebSocket", "XMLHttpRequest", "fetch"];

/**
 * Calls `notice` whenever the page uses one. The harness also measures how late an implementation is,
 * so a way that is missing here is still found if it delays any of the usual work.
 * @param {Page} page
 * @param {() => void} notice
 */
export function watchChannels(page, notice) {
  /** @type {ProxyHandler<Function>} */
  const noticing = {
    apply: (...args) => (notice(), Reflect.apply(...args)),
    construct: (...args) => (notice(), Reflect.construct(...args)),
  };
  /** @type {(owner: any, name: string) => void} */
  const watch = (owner, name) => {
    if (owner?.[name]) owner[name] = new Proxy(owner[name], noticing);
  };
  for (const name of GLOBALS) watch(page, name);
  watch(page.Element.prototype, "animate");
  watch(page.Atomics, "waitAsync");
  // This is how a page talks to an extension. Wrapping `postMessage` would change a message's source.
  page.addEventListener("message", ({ source }) => source === page && notice(), true);
}
