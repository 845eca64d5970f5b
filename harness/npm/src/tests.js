import { spawnSync } from "node:child_process";

import { binaryPath } from "./binary.js";
import { toArguments } from "./options.js";
import { Session } from "./session.js";

/** @import { Options } from "./options.js" */

/** The program times each page, so the test runner's limit only has to be out of the way. */
const TIMEOUT_MS = 3_600_000;

/**
 * Defines a test for each case of the suite, and one that checks the set-up. The implementation starts when the first
 * of them runs.
 * @param {(name: string, options: {}, body: () => Promise<void>) => unknown} test
 *   The `test` function of `node:test`, Vitest or Playwright Test.
 * @param {Options} options
 * @returns {void}
 */
export function defineTests(test, options) {
  const { cases, run } = toArguments(options);
  /** @type {Session | undefined} */
  let session;
  for (const { id, name } of [{ id: undefined, name: "the set-up works" }, ...list(cases)]) {
    // Vitest and Playwright read a test's parameters as requests for fixtures, so it has none.
    test(name, { timeout: TIMEOUT_MS }, async function () {
      const [context, playwright] = arguments;
      playwright?.setTimeout(TIMEOUT_MS);
      session ??= new Session([...run, ...cases]);
      const { outcome, message } = await session.run(id);
      if (outcome === "fail") throw failure(message);
      if (outcome === "skip") playwright ? playwright.skip(true, message) : context.skip(message);
    });
  }
}

/** @param {string[]} args */
function list(args) {
  const { error, status, stdout, stderr } = spawnSync(binaryPath(), ["list", ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw error ?? failure(stderr.trim());
  return [...stdout.matchAll(/^(\S+) +\S+ +(.*)$/gm)].map(([, id, title]) => ({ id, name: `${id}: ${title}` }));
}

/**
 * An error with no stack, which would only point into this package.
 * @param {string} message
 */
function failure(message) {
  return Object.assign(new Error(message), { stack: `Error: ${message}` });
}
