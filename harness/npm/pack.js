// Writes the npm tarballs: one with the JavaScript, and one with the program for each platform.
//
//   npm run pack                        builds this machine's program, and packs it
//   npm run pack -- --binary FILE       packs one that is built already
//   npm run pack -- --binaries FOLDER   packs FOLDER/PLATFORM/webmcp-conform for every platform of a release
//   npm run pack -- --out FOLDER        in place of target/npm

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { PLATFORMS, THIS_PLATFORM, packageName, programName } from "./src/platforms.js";

const HARNESS = resolve(import.meta.dirname, "..");
const REPOSITORY = resolve(HARNESS, "..");
/** The package keeps the layout of `harness/`, so that relative imports hold. */
const SOURCES = ["npm/src", "browser/driver", "browser/hosts", "browser/node"];

/** @param {string} file */
const readJson = (file) => JSON.parse(fs.readFileSync(join(REPOSITORY, file), "utf8"));

const template = readJson("harness/npm/package.json");
const version = /^version = "(.+)"/m.exec(fs.readFileSync(join(REPOSITORY, "Cargo.toml"), "utf8"))?.[1];
const { values: options } = parseArgs({
  options: { binary: { type: "string" }, binaries: { type: "string" }, out: { type: "string" } },
});
const out = resolve(options.out ?? join(REPOSITORY, "target/npm"));

/**
 * Runs the npm that started this script, with no shell in between, and gives its output.
 * @param {string} cwd
 * @param {string[]} args
 */
function npm(cwd, ...args) {
  if (!process.env.npm_execpath) throw new Error("start this script with `npm run pack`");
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, encoding: "utf8" }).trim();
}

/** Builds this machine's program, and gives its path. */
function build() {
  const args = ["build", "--release", "--locked", "--bin", "webmcp-conform", "--message-format=json-render-diagnostics"];
  const output = execFileSync("cargo", args, { cwd: REPOSITORY, stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity });
  const messages = String(output).trim().split("\n");
  return /** @type {string} */ (messages.map((line) => JSON.parse(line).executable).findLast(Boolean));
}

/**
 * @param {Record<string, unknown>} manifest
 * @param {(folder: string) => void} fill Adds the package's own files.
 */
function pack(manifest, fill) {
  const folder = fs.mkdtempSync(join(tmpdir(), "webmcp-conform-pack-"));
  try {
    // npm checks a package's repository against the workflow that publishes it.
    const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
    const repository = server && name ? { type: "git", url: `git+${server}/${name}.git` } : undefined;
    const whole = { ...manifest, version, license: template.license, repository };
    fs.writeFileSync(join(folder, "package.json"), JSON.stringify(whole, null, 2));
    fs.copyFileSync(join(REPOSITORY, "LICENSE"), join(folder, "LICENSE"));
    fill(folder);
    const tarball = npm(folder, "pack", "--loglevel=error");
    fs.copyFileSync(join(folder, tarball), join(out, tarball));
    console.log(join(out, tarball));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/**
 * @param {string} platform
 * @param {string} binary
 */
function packProgram(platform, binary) {
  const [os, cpu] = platform.split("-");
  const description = `The program of ${template.name} for ${platform}`;
  // Yarn would otherwise leave the program inside a zip file.
  pack({ name: packageName(platform), description, os: [os], cpu: [cpu], preferUnplugged: true }, (folder) => {
    fs.copyFileSync(binary, join(folder, programName(platform)));
    fs.chmodSync(join(folder, programName(platform)), 0o755);
  });
}

/** @param {string[]} platforms */
function packJavaScript(platforms) {
  const optionalDependencies = Object.fromEntries(platforms.map((platform) => [packageName(platform), version]));
  pack({ ...template, optionalDependencies }, (folder) => {
    for (const source of SOURCES) fs.cpSync(join(HARNESS, source), join(folder, source), { recursive: true });
    fs.cpSync(join(REPOSITORY, "schemas"), join(folder, "schemas"), { recursive: true });
    fs.copyFileSync(join(HARNESS, "npm/README.md"), join(folder, "README.md"));
    // This fetches the compiler only if `npm ci` has not installed it.
    const compiler = `--package=typescript@${readJson("package.json").devDependencies.typescript}`;
    npm(REPOSITORY, "exec", "--yes", compiler, "--", "tsc", "-p", "harness/npm/tsconfig.declarations.json", "--outDir", folder);
  });
}

const { binaries: folder } = options;
const binaries = folder
  ? PLATFORMS.map((platform) => [platform, join(folder, platform, programName(platform))])
  : [[THIS_PLATFORM, options.binary ?? build()]];
fs.mkdirSync(out, { recursive: true });
for (const [platform, binary] of binaries) packProgram(platform, binary);
packJavaScript(binaries.map(([platform]) => platform));
