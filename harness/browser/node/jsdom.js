// The adapter behind `--impl jsdom`. The harness writes its settings and the polyfill beside it.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { createContext, runInContext } from "node:vm";

import { serve } from "./adapter.js";

/** @type {{ name: string, version: string, source: string, jsdom: string, timeout: number }} */
const { name, version, source, jsdom, timeout } = JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8"));
const require = createRequire(import.meta.url);

// Pages run no scripts and load nothing, but a polyfill could still make a request.
Socket.prototype.connect = function () {
  setImmediate(() => this.destroy(new Error("pages under test have no network")));
  return Object.assign(this, { connecting: true });
};
// A synchronous request is made by a child process.
require("node:child_process").spawnSync = () => ({ status: 1, stderr: "pages under test have no network" });

const { JSDOM, VirtualConsole } = require(jsdom);
// Only code that starts in a context of our own can be stopped if it never ends.
const timed = createContext({ source });

try {
  await serve({
    name,
    version,
    host: `jsdom ${require(`${jsdom}/package.json`).version}`,
    open({ html, url, beforeParse }) {
      const virtualConsole = new VirtualConsole();
      return new JSDOM(html, { url, beforeParse, virtualConsole, runScripts: "outside-only", pretendToBeVisual: true }).window;
    },
    install: (window) => runInContext("window.eval(source)", Object.assign(timed, { window }), { timeout }),
  });
} catch (error) {
  console.error(`the polyfill ${name} could not start: ${error}`);
  process.exit(1);
}
