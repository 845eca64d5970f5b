// The adapter's end of protocol 1, for any DOM that runs in Node. It plays steps with the page driver.

import { Console } from "node:console";
import { createInterface } from "node:readline";

import { contextOf } from "../driver/api.js";
import { read } from "../driver/dom.js";
import { observe, prepare } from "../driver/index.js";
import { findGaps } from "../hosts/gaps.js";
import { supplyGlobals } from "./globals.js";

/** @import { Answer, Host, Page, Scenario } from "../driver/types.js" */

/**
 * @typedef {object} PageRequest
 * @property {string} html The whole document.
 * @property {string} url Where it seems to come from. Nothing is served there.
 * @property {boolean} runScripts Whether its own scripts run. They do only for the capability `script`.
 * @property {(window: any) => void} beforeParse Call this with the window before it parses `html`.
 */

/**
 * @typedef {object} Adapter
 * @property {string} name What results call the implementation.
 * @property {string} version Its version.
 * @property {string} [host] The DOM that it runs in, with its version.
 * @property {string[]} [capabilities] What it can do. The default is `tools` and `steps`.
 * @property {(request: PageRequest) => any} open Gives a new window that has parsed the page, or a promise of one.
 * @property {(window: any) => void} install Puts the implementation in a window whose document is still empty.
 * @property {(window: any) => unknown} [close] Frees a window. The default calls its `close` method.
 * @property {Partial<Host>} [user] Clicks and key presses, for the capability `input`.
 */

const PROTOCOL = 1;
const PAGE_URL = "http://127.0.0.1/page.html";

/**
 * A call that waits for the user, unless its arguments have a shape that the implementation does not take.
 * @type {Scenario}
 */
const FIRST_CALL = {
  html: "<!doctype html><form toolname=first tooldescription=First><input name=q><button>Send</button></form>",
  steps: [{ do: "call", tool: "first", args: '{"q":"filled"}' }, { do: "read-values" }],
  watch: ["result"],
  needs: ["tools", "steps"],
};

/**
 * Answers the harness on standard input and output, until the input ends.
 * @param {Adapter} adapter
 */
export async function serve(adapter) {
  // Standard output is for replies alone.
  globalThis.console = new Console(process.stderr);
  // A page's rejected promises reach Node, which would exit where a browser goes on.
  process.on("unhandledRejection", () => {});
  const conversation = new Conversation(adapter);
  for await (const line of createInterface({ input: process.stdin })) {
    if (!line.trim()) continue;
    const { id, type, scenario } = JSON.parse(line);
    const reply = await (type === "hello" ? conversation.hello() : conversation.run(scenario));
    process.stdout.write(`${JSON.stringify({ id, ...reply }, wellFormed)}\n`);
  }
}

/** @type {(key: string, value: unknown) => unknown} A lone surrogate has no UTF-8 form. */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

class Conversation {
  #adapter;
  #stringArguments = false;

  /** @param {Adapter} adapter */
  constructor(adapter) {
    this.#adapter = adapter;
  }

  /** Throws if the implementation cannot be installed, since no case could then be run. */
  async hello() {
    const { name, version, host, capabilities = ["tools", "steps"] } = this.#adapter;
    const isPresent = await this.#inPage({ html: "" }, (page) => contextOf(page)?.getTools ?? page.navigator.modelContextTesting);
    if (!isPresent) throw new Error(`${name} ran, but defined no modelContext with a getTools method`);
    this.#stringArguments = (await this.#progressWith(true)) > (await this.#progressWith(false));
    const gaps = await findGaps((html, use) => this.#inWindow(html, false, () => {}, use));
    return { protocol: PROTOCOL, name, version, host, capabilities, gaps };
  }

  /** @param {Scenario} scenario */
  run(scenario) {
    return this.#observe(scenario, this.#stringArguments).catch((error) => ({ error: String(error) }));
  }

  /**
   * How far the first call gets: a point for not being rejected, and two for filling the form.
   * @param {boolean} stringArguments
   */
  async #progressWith(stringArguments) {
    const { trace = [] } = await this.#observe(FIRST_CALL, stringArguments);
    const isFilled = trace.some((entry) => entry.type === "values" && entry.values[0]?.[1] === "filled");
    const isRejected = trace.some((entry) => entry.type === "result" && entry.outcome === "rejected");
    return 2 * Number(isFilled) + Number(!isRejected);
  }

  /** @type {(scenario: Scenario, stringArguments: boolean) => Promise<Answer>} */
  #observe = (scenario, stringArguments) =>
    this.#inPage(scenario, (page) => observe(page, scenario, { ...this.#adapter.user, stringArguments }));

  /**
   * @template T
   * @param {Scenario} scenario
   * @param {(page: Page) => T | Promise<T>} use
   * @returns {Promise<T>}
   */
  #inPage({ html, needs = [] }, use) {
    /** @param {Page} page */
    const beforeParse = (page) => {
      supplyGlobals(page);
      prepare(page);
      this.#adapter.install(page);
    };
    // A browser drops the byte order mark as it decodes the page.
    return this.#inWindow(html.replace(/^\ufeff/, ""), needs.includes("script"), beforeParse, use);
  }

  /**
   * @template T
   * @param {string} html
   * @param {boolean} runScripts
   * @param {(page: Page) => void} beforeParse
   * @param {(page: Page) => T | Promise<T>} use
   * @returns {Promise<T>}
   */
  async #inWindow(html, runScripts, beforeParse, use) {
    const { open, close = (page) => page.close?.() } = this.#adapter;
    const page = await open({ html, url: PAGE_URL, runScripts, beforeParse });
    try {
      if (read(page.document, "readyState") !== "complete") await new Promise((loaded) => page.addEventListener("load", loaded));
      return await use(page);
    } finally {
      await close(page);
    }
  }
}
