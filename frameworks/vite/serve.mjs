// Starts Vite's development server on a free loopback port, and prints its address.
// The argument is a folder for Vite's cache.
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const server = await createServer({
  root: fileURLToPath(new URL(".", import.meta.url)),
  configFile: false,
  cacheDir: process.argv[2],
  logLevel: "error",
  server: { host: "127.0.0.1", port: 0 },
});
await server.listen();
console.log(server.resolvedUrls?.local[0]);
