import { fileURLToPath } from "node:url";

/**
 * What to test, and on which cases. Each is the option of `webmcp-conform run` with the same name, and a relative
 * path starts at the current folder.
 * @typedef {object} Options
 * @property {"reference" | "chromium" | "firefox" | "webkit" | "jsdom"} [impl] A browser, or a polyfill's host.
 * @property {string | URL} [polyfill] A polyfill's script, or its ES module or TypeScript entry.
 * @property {string | URL} [browser] The browser's program.
 * @property {string} [exec] A shell command that starts an adapter.
 * @property {string | URL} [expectations] A file of known deviations. A case that ends as listed passes its test.
 * @property {string | URL} [suite] A folder or file of cases, in place of the built-in suite.
 * @property {string[]} [filters] Ids of cases or parts of them, rules, topics or levels.
 * @property {number} [timeout] The seconds that one page may take.
 * @property {string[]} [args] Further options that choose the implementation, such as `["--isolate"]`.
 */

const IMPLEMENTATIONS = /** @type {const} */ (["impl", "polyfill", "browser", "exec"]);

/**
 * The command-line arguments that choose the cases, and those that say how to run them.
 * @param {Options} options
 */
export function toArguments({ filters = [], args = [], suite, ...rest }) {
  if (!IMPLEMENTATIONS.some((name) => rest[name])) {
    throw new TypeError(`say what to test, with one of the options ${IMPLEMENTATIONS.join(", ")}`);
  }
  return { cases: [...flags({ suite }), ...filters], run: [...flags(rest), ...args] };
}

/** @param {Record<string, string | number | URL | undefined>} options */
function flags(options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `--${name}=${value instanceof URL ? fileURLToPath(value) : value}`);
}
