// An empty project with the packed tarballs installed, and no Rust on its PATH.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const folder = fs.mkdtempSync(join(tmpdir(), "webmcp-conform-project-"));

const { WEBMCP_CONFORM_BINARY, ...inherited } = process.env;
// With it, a test file in the project would report to our own runner.
delete inherited.NODE_TEST_CONTEXT;
const hasNoRust = (place) => !["cargo", "rustc"].some((program) => fs.existsSync(join(place, program)));
export const env = { ...inherited, PATH: inherited.PATH.split(delimiter).filter(hasNoRust).join(delimiter), NO_COLOR: "1" };

/** Runs a command in the project, requires its exit status, and gives all that it printed. */
export function run(status, program, ...args) {
  const ended = spawnSync(program, args, { cwd: folder, env, encoding: "utf8" });
  assert.equal(ended.status, status, `${program} ${args.join(" ")}\n${ended.error ?? ended.stdout + ended.stderr}`);
  return ended.stdout + ended.stderr;
}

export const write = (name, text) => fs.writeFileSync(join(folder, name), text);
export const readJson = (name) => JSON.parse(fs.readFileSync(join(folder, name), "utf8"));

/** The path of a program among the repository's own packages. */
export const tool = (name) => join(REPOSITORY, "node_modules/.bin", name);

export function install() {
  const binary = WEBMCP_CONFORM_BINARY ?? join(REPOSITORY, "target/debug/webmcp-conform");
  const tarballs = join(folder, "tarballs");
  run(0, "npm", "--prefix", REPOSITORY, "run", "pack", "--", "--binary", binary, "--out", tarballs);
  write("package.json", '{ "type": "module" }');
  const files = fs.readdirSync(tarballs).map((name) => join(tarballs, name));
  run(0, "npm", "install", "--offline", "--no-audit", "--cache", join(folder, "cache"), "--save-dev", ...files);
  // What a user would have installed beside it.
  for (const name of ["@mcp-b/webmcp-polyfill", "@playwright/test", "@types/node", "jsdom", "vitest"]) {
    const link = join(folder, "node_modules", name);
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(join(REPOSITORY, "node_modules", name), link, "junction");
  }
}
