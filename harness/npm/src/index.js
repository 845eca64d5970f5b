export { binaryPath } from "./binary.js";
export { defineTests } from "./tests.js";

/** @typedef {import("./options.js").Options} Options */
