/** The platforms that a release has a package for, as Node names them. */
export const PLATFORMS = ["darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64", "win32-x64"];

export const THIS_PLATFORM = `${process.platform}-${process.arch}`;

/** @param {string} platform */
export const packageName = (platform) => `webmcp-conform-${platform}`;

/** @param {string} platform */
export const programName = (platform) => (platform.startsWith("win32") ? "webmcp-conform.exe" : "webmcp-conform");
