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

const driver = "harness/browser/{driver,hosts}/*.js";
const wpt = ["promise_test", "assert_true", "assert_implements", "test_driver"];
const generated = ["loadPreparation", "loadDriver", "META_SCHEMAS"];

export default [
  { ignores: ["**/target", "frameworks/dist"] },
  js.configs.recommended,
  { rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["harness/**/*.js"], ignores: [driver], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["harness/live/page/*.js", "harness/src/export/wpt/resources/host.js"], languageOptions: { sourceType: "module" } },
  // The driver gets all else from the window that it is given.
  { files: [driver], languageOptions: { globals: { DOMException: "readonly", MessageChannel: "readonly" } } },
  { files: ["frameworks/apps/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs", "frameworks/build.js", "harness/{browser/node,npm}/**/*.js"], languageOptions: { sourceType: "module", globals: globals.node } },
  seeing("harness/report/assets/*.js", exportedFrom("harness/report/assets")),
  seeing("harness/src/export/**/*.js", [...wpt, ...generated, ...exportedFrom("harness/src/export/wpt/resources")]),
  seeing("harness/tests/export/**/*.js", ["setup", "add_completion_callback", ...exportedFrom("harness/tests/export/stand-ins")]),
];
