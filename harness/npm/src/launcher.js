#!/usr/bin/env node
// Runs this platform's program, and ends as it does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";

import { binaryPath } from "./binary.js";

try {
  const program = spawn(binaryPath(), process.argv.slice(2), { stdio: "inherit" });
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    // The program saves its results before it ends. On Windows it gets Ctrl-C by itself, and `kill` is abrupt.
    process.on(signal, () => process.platform === "win32" || program.kill(signal));
  }
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(program, "exit"));
  process.exitCode = code ?? 128 + constants.signals[signal];
} catch (error) {
  console.error(`error: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}
