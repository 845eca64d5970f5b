// What helps to find the cause of a failure: console lines and errors. No verdict depends on it.

/** @import { LogKind, LogLine, Page } from "./types.js" */

/** Of each kind, so that a talkative console leaves room for the errors. */
const MAX_LINES = 10;
const MAX_CHARACTERS = 1000;
const MAX_FRAMES = 20;

/** @type {Record<string, LogKind>} */
const CONSOLE_METHODS = { debug: "log", info: "log", log: "log", trace: "log", warn: "warning", error: "error" };

export class Log {
  /** @type {LogLine[]} */
  lines = [];
  /** The number of the step under way, or 0 while the page loads. */
  step = 0;

  /**
   * @param {LogKind} kind
   * @param {...any} values
   */
  add(kind, ...values) {
    const alike = this.lines.filter((line) => line.kind === kind);
    if (alike.length >= MAX_LINES) return;
    try {
      const errors = values.flatMap((value) => (value?.stack && value.cause ? [value, value.cause] : [value]));
      const text = errors.map(describe).join(" ").slice(0, MAX_CHARACTERS);
      const stack = framesOf(errors.findLast((value) => typeof value?.stack === "string")?.stack ?? "");
      if (!alike.some((line) => line.text === text)) this.lines.push({ kind, step: this.step, text, stack });
    } catch {
      // A value that cannot be read must not change how the scenario goes.
    }
  }

  /**
   * Keeps what a window's scripts print, and what they throw and never catch.
   * @param {Page} page
   */
  listenTo(page) {
    for (const [method, kind] of Object.entries(CONSOLE_METHODS)) {
      const print = Reflect.get(page.console, method);
      Reflect.set(page.console, method, (/** @type {unknown[]} */ ...values) => {
        this.add(kind, ...values);
        print.apply(page.console, values);
      });
    }
    page.addEventListener("error", ({ error, message }) => this.add("uncaught", error ?? message));
    page.addEventListener("unhandledrejection", ({ reason }) => this.add("uncaught", reason));
  }
}

/**
 * Engines differ in whether a stack starts with the message, but each ends a frame with its position.
 * @param {string} stack
 */
function framesOf(stack) {
  const frames = stack.split("\n").filter((line) => /:\d+:\d+\)?$/.test(line));
  return frames.slice(0, MAX_FRAMES).map((frame) => frame.trim().slice(-MAX_CHARACTERS));
}

/** @param {any} value */
function describe(value) {
  const isData = Array.isArray(value) || (value && Object.prototype.toString.call(value) === "[object Object]");
  try {
    return isData ? JSON.stringify(value) : String(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}
