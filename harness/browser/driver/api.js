// One face for the shapes that the API has had, so that a case about filling is not a case about
// whether arguments are strings.

import { read } from "./dom.js";

/** @import { Log } from "./log.js" */
/** @import { CallResult, Host, ModelContext, Page, Tool, ToolRecord } from "./types.js" */

/**
 * @param {Page} page
 * @returns {ModelContext | undefined}
 */
export function contextOf(page) {
  return read(page.document, "modelContext") ?? page.document.modelContext ?? page.navigator.modelContext;
}

/**
 * @param {Page} page
 * @param {Log} [log] Hears why there is no list.
 * @returns {Promise<ToolRecord[]>}
 */
export async function listTools(page, log) {
  try {
    return [...((await (contextOf(page)?.getTools?.() ?? page.navigator.modelContextTesting?.listTools())) ?? [])];
  } catch (error) {
    // Where the API is forbidden it rejects, and an agent sees no tools.
    log?.add("listing-failed", error);
    return [];
  }
}

/**
 * @param {ToolRecord} record
 * @returns {Tool}
 */
export function describeTool({ name, title, description, inputSchema }) {
  try {
    if (typeof inputSchema === "string") inputSchema = JSON.parse(inputSchema);
  } catch {
    // The text itself is then what the agent gets, and what a case is compared with.
  }
  return { name: String(name), title: String(title ?? ""), description: String(description ?? ""), inputSchema };
}

/**
 * @param {Page} page
 * @param {Host} host
 * @param {ToolRecord} record
 * @param {string} json
 * @param {AbortSignal} signal
 */
export async function executeTool(page, host, record, json, signal) {
  // The page's own JSON makes objects of its realm, as a caller in the page would have.
  const args = host.stringArguments ? json : page.JSON.parse(json);
  const context = contextOf(page);
  if (context?.executeTool) return context.executeTool(record, args, { signal });
  const testing = page.navigator.modelContextTesting;
  if (!testing) throw new TypeError("there is no executeTool");
  return testing.executeTool(record.name, args, { signal });
}

/**
 * @param {unknown} value
 * @returns {Pick<CallResult, "value" | "valueType">}
 */
export function describeResult(value) {
  const valueType = value === null ? "null" : typeof value;
  try {
    return { valueType, value: typeof value === "string" ? value : value == null ? null : JSON.stringify(value) };
  } catch {
    return { valueType, value: String(value) };
  }
}

/** @param {any} error */
export const errorName = (error) => String(error?.name ?? error);
