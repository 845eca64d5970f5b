// conduit as an implementation under test. It is a program that reads a file, so each page is saved
// and probed. The first argument is the program, if it is not `conduit` on PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** @param {string[]} args */
const conduit = (...args) =>
  execFileSync(process.argv[2] ?? "conduit", args, { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });

/** @param {string} html */
function toolsOf(html) {
  const folder = mkdtempSync(join(tmpdir(), "conduit-adapter-"));
  try {
    const page = join(folder, "page.html");
    writeFileSync(page, html);
    /** @type {{ prefix: string, tools: { name: string }[] }} */
    const { prefix, tools } = JSON.parse(conduit("probe", page, "--json", "--no-scripts"));
    // It serves many sites as one MCP server, and so puts the site before each name.
    return tools.map((tool) => ({ ...tool, name: tool.name.slice(`${prefix}__`.length) }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const version = conduit("--version").trim().split(" ").at(-1);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, type, scenario } = JSON.parse(line);
  const reply =
    type === "hello"
      ? { protocol: 1, name: "conduit", version, capabilities: ["tools"] }
      : { tools: toolsOf(scenario.html) };
  console.log(JSON.stringify({ id, ...reply }));
}
