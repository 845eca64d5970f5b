import { readFileSync, readdirSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

/**
 * Classic scripts share one scope, and each names what it offers the others in an `exported` comment.
 * @param {string} folder
 */
function exportedFrom(folder) {
  const scripts = readdirSync(folder).filter((file) => file.endsWith(".js"));
  const lists = scripts.map((file) => /\/\* exported (.+) \*\//.exec(readFileSync(`${folder}/${file}`, "utf8"))?.[1]);
  return lists.flatMap((list) => list?.split(", ") ?? []);
}

/** @type {(files: string, names: string[]) => import("eslint").Linter.Config} */
const seeing = (files, names) => ({
  files: [files],
  languageOptions: { globals: Object.fromEntries(names.map((name) => [name, "readonly"])) },
  rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
});

const driver = exportedFrom("harness/browser/driver");
const wpt = ["promise_test", "assert_true", "assert_implements", "test_driver"];
const generated = ["trackTimers", "loadDriver", "META_SCHEMAS"];

export default [
  { ignores: ["**/target", "frameworks/dist"] },
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["harness/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["frameworks/apps/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs", "frameworks/build.js"], languageOptions: { globals: globals.node } },
  seeing("harness/browser/driver/*.js", driver),
  seeing("harness/src/export/**/*.js", [...driver, ...wpt, ...generated, ...exportedFrom("harness/src/export/wpt/resources")]),
  seeing("harness/tests/export/**/*.js", ["setup", "add_completion_callback", ...exportedFrom("harness/tests/export/stand-ins")]),
];
