// The package as a user gets it. `cargo test --test exec npm` runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import Ajv from "ajv/dist/2020.js";

import { REPOSITORY, env, folder, install, readJson, run, tool, write } from "./project.js";

const CONFORM = join(folder, "node_modules/.bin/webmcp-conform");
const SUITE = join(import.meta.dirname, "cases.toml");

before(() => {
  install();
  write("known.toml", "[[known]]\nreason = 'r'\ncases = ['fails-as-listed']");
});
after(() => fs.rmSync(folder, { recursive: true }));

/** A test file for the runner that this module belongs to. */
function testFile(module, options = {}) {
  const all = { impl: "reference", suite: SUITE, expectations: "known.toml", ...options };
  return `import { test } from "${module}"; import { defineTests } from "webmcp-conform";
    defineTests(test, ${JSON.stringify(all)});`;
}

test("the command ends as the program does, and nothing runs at installation", () => {
  run(0, CONFORM, "run", "passes", "--suite", SUITE);
  assert.match(run(1, CONFORM, "run", "fails", "--suite", SUITE), /1 unexpected/);
  assert.match(run(2, CONFORM, "run", "--suite", "none"), /cannot read none/);
  assert.ok(Object.values(readJson("package-lock.json").packages).every((entry) => !entry.hasInstallScript));
});

test("a signal reaches the program, which keeps its work", async () => {
  const adapter = `node ${JSON.stringify(join(REPOSITORY, "examples/minimal/adapter.mjs"))}`;
  const args = ["run", "--exec", adapter, "--isolate", "--dump-protocol", "-j1", "--json", "stopped.json"];
  const command = spawn(CONFORM, args, { cwd: folder, env });
  let log = "";
  // By then some cases have their verdicts.
  command.stderr.on("data", (text) => (log += text).split('"type":"run"').length > 4 && !command.killed && command.kill());
  assert.deepEqual(await once(command, "exit"), [2, null], log);
  assert.equal(readJson("stopped.json").complete, false);
});

test("a missing platform package is named", () => {
  const installed = join(folder, `node_modules/webmcp-conform-${process.platform}-${process.arch}`);
  fs.renameSync(installed, `${installed}-away`);
  try {
    assert.match(run(2, CONFORM, "--version"), /webmcp-conform-.+ is not installed/);
  } finally {
    fs.renameSync(`${installed}-away`, installed);
  }
});

test("node:test gets a test for each case", () => {
  write("node.js", testFile("node:test"));
  const said = run(1, process.execPath, "--test-reporter=tap", "node.js");
  assert.match(said, /^not ok \d - fails: it has another name$[^]*npx webmcp-conform run fails /m);
  assert.match(said, /is-skipped: it needs scripts # SKIP needs script/);
  assert.match(said, /# pass 3\n# fail 1\n# cancelled 0\n# skipped 2/);
  run(0, process.execPath, "--test-name-pattern=^passes", "node.js");
});

test("Vitest gets a test for each case", () => {
  write("vitest.test.js", testFile("vitest"));
  assert.match(run(1, tool("vitest"), "run", "vitest.test.js"), /1 failed \| 3 passed \| 2 skipped/);
});

test("Playwright Test gets a test for each case", () => {
  write("playwright.spec.js", testFile("@playwright/test"));
  const said = run(1, tool("playwright"), "test", "playwright.spec.js", "--reporter=line");
  assert.match(said, /1 failed[^]*2 skipped\s+3 passed/);
});

test("a set-up that tests nothing fails", () => {
  write("stale.toml", "[[known]]\nreason = 'r'\ncases = ['gone']");
  for (const [options, cause] of [
    [{ impl: undefined }, /say what to test/],
    [{ filters: ["no-such-case"] }, /no case matches/],
    [{ filters: ["is-"] }, /nothing can be tested/],
    [{ filters: ["passes"], expectations: "stale.toml" }, /the suite lacks: gone/],
    [{ impl: undefined, exec: "exit 3" }, /not ok \d - passes/],
  ]) {
    write("broken.js", testFile("node:test", options));
    assert.match(run(1, process.execPath, "--test-reporter=tap", "broken.js"), cause);
  }
});

test("the guide's adapter plays steps in jsdom", () => {
  const blocks = fs.readFileSync(join(REPOSITORY, "docs/adapters.md"), "utf8").split(/^```(?:js)?$/m);
  write("adapter.mjs", blocks.find((block) => block.includes('from "webmcp-conform/adapter"')));
  assert.match(run(0, CONFORM, "smoke", "--exec", "node adapter.mjs", "--start-timeout", "60"), /ok +a call fills the form/);
});

test("the types accept each runner, and refuse a wrong option", () => {
  write(
    "typed.ts",
    `import { test as node } from "node:test";
    import { test as playwright } from "@playwright/test";
    import { test as vitest } from "vitest";
    import { type Options, defineTests } from "webmcp-conform";
    import { serve } from "webmcp-conform/adapter";
    import { observe } from "webmcp-conform/driver";
    declare global { interface Document { modelContext: "the user's own" } }
    const own: "the user's own" = document.modelContext;
    const options: Options = { polyfill: new URL("file:///a.js") };
    defineTests(node, options);
    defineTests(playwright, options);
    defineTests(vitest, options);
    // @ts-expect-error
    defineTests(node, { polyfil: "a.js" });
    // @ts-expect-error
    (await observe(window, { html: "", needs: [] })).tool;
    // @ts-expect-error
    serve({ name: 1 });`,
  );
  run(0, tool("tsc"), "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", "typed.ts");
});

test("Ajv takes each schema in its default mode", () => {
  const ajv = new Ajv();
  const schemas = "node_modules/webmcp-conform/schemas";
  const compiled = fs.readdirSync(join(folder, schemas)).map((name) => [name, ajv.compile(readJson(join(schemas, name)))]);
  const validate = Object.fromEntries(compiled)["results.schema.json"];
  run(1, CONFORM, "run", "--suite", SUITE, "--json", "results.json");
  assert.ok(validate(readJson("results.json")), ajv.errorsText(validate.errors));
  assert.ok(!validate({ format: 1 }));
});
