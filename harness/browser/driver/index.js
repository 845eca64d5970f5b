// The page driver, for any DOM: call `prepare` on a window before its scripts run, and `observe` once
// its page has loaded.

import { Run } from "./run.js";

/** @import { Answer, Host, Page, Scenario } from "./types.js" */

export { pointAt } from "./pointer.js";
export { prepare } from "./prepare.js";

/** @param {string} ability */
const lacking = (ability) => () => Promise.reject(new DOMException(`this host cannot ${ability}`, "NotSupportedError"));

/** @type {Host} */
const BARE_HOST = {
  stringArguments: false,
  click: lacking("click"),
  keys: lacking("press keys"),
  requests: lacking("report requests"),
  agentCall: lacking("call a tool as the browser's agent"),
};

/**
 * Plays a scenario's handlers and steps in a window that has loaded its HTML, and tells what happened.
 * @param {Page} page
 * @param {Scenario} scenario
 * @param {Partial<Host>} [host] Needed only for the capabilities `input`, `requests` and `agent`.
 * @returns {Promise<Answer>}
 */
export function observe(page, scenario, host) {
  return new Run(page, scenario, { ...BARE_HOST, ...host }).observe();
}
