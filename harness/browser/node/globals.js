// What every browser's window has, and a DOM in Node may lack, though it is no part of the DOM itself.

import { deferred } from "../driver/tasks.js";

/** @import { Page } from "../driver/types.js" */

/**
 * Gives a window whichever of these it lacks, so that a polyfill does not fail for want of them.
 * @param {Page} page
 */
export function supplyGlobals(page) {
  const fromNode = { MessageChannel, structuredClone, TextDecoder, TextEncoder };
  // The API exists only in a secure context with an origin of its own.
  supply(page, { ...fromNode, isSecureContext: true, originAgentCluster: true });
  supply(page.Promise, { withResolvers: () => deferred(page.Promise) });
}

/** @type {(owner: object, members: object) => void} */
function supply(owner, members) {
  for (const [name, value] of Object.entries(members)) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}
