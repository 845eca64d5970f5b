// Bundles each app into dist/, where the cases load it from.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["apps/angular.js", "apps/react.js"],
  outdir: "dist",
  bundle: true,
  // This also selects React's production build.
  minify: true,
  logLevel: "info",
});
