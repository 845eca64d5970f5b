import { createRequire } from "node:module";

import { PLATFORMS, THIS_PLATFORM, packageName, programName } from "./platforms.js";

/**
 * The path of the `webmcp-conform` program for this machine. `WEBMCP_CONFORM_BINARY` names another.
 * @returns {string}
 */
export function binaryPath() {
  if (process.env.WEBMCP_CONFORM_BINARY) return process.env.WEBMCP_CONFORM_BINARY;
  const name = packageName(THIS_PLATFORM);
  try {
    return createRequire(import.meta.url).resolve(`${name}/${programName(THIS_PLATFORM)}`);
  } catch (cause) {
    const advice = PLATFORMS.includes(THIS_PLATFORM)
      ? "It is an optional dependency, so install again without --omit=optional"
      : "Build the program with cargo, and name it in WEBMCP_CONFORM_BINARY";
    throw new Error(`the package ${name}, which holds the program, is not installed. ${advice}`, { cause });
  }
}
