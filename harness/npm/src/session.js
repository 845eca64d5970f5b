import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { binaryPath } from "./binary.js";

/** @import { Socket } from "node:net" */

/** @typedef {{ outcome: "pass" | "fail" | "skip", message: string }} Verdict */

/**
 * The program, kept running so that tests share one browser. It keeps Node alive only while a test waits for it, and it
 * clears up and ends when Node does, since that closes its input.
 */
export class Session {
  #program;
  /** @type {((verdict: Verdict) => void)[]} */
  #waiting = [];
  /** @type {Verdict | undefined} */
  #end;

  /** @param {string[]} args */
  constructor(args) {
    this.#program = spawn(binaryPath(), ["serve-tests", ...args]);
    let log = "";
    this.#program.stderr.setEncoding("utf8").on("data", (text) => {
      process.stderr.write(text);
      log += text;
    });
    createInterface({ input: this.#program.stdout }).on("line", (line) => this.#answer(JSON.parse(line)));
    // A program that has ended cannot be written to, and `close` tells why it ended.
    this.#program.stdin.on("error", () => {});
    this.#program.on("error", (error) => (log += error.message));
    this.#program.on("close", (code, signal) => {
      this.#end = { outcome: "fail", message: log.trim() || `webmcp-conform ended with ${signal ?? code}` };
      while (this.#waiting.length > 0) this.#answer(this.#end);
    });
  }

  /**
   * Runs one case or, with no id, checks the set-up.
   * @param {string} [id]
   * @returns {Promise<Verdict>}
   */
  run(id = "") {
    if (this.#end) return Promise.resolve(this.#end);
    this.#keepNodeAlive(true);
    this.#program.stdin.write(`${id}\n`);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {Verdict} verdict */
  #answer(verdict) {
    this.#waiting.shift()?.(verdict);
    this.#keepNodeAlive(this.#waiting.length > 0);
  }

  /** @param {boolean} keep */
  #keepNodeAlive(keep) {
    const pipes = /** @type {Socket[]} */ ([...this.#program.stdio]);
    for (const handle of [this.#program, ...pipes]) handle[keep ? "ref" : "unref"]();
  }
}
