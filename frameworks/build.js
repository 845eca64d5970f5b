// Bundles each app into dist/, where the cases load it from.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["apps/angular.js", "apps/htmx.js", "apps/react.js", "apps/turbo.js", "apps/vue.js"],
  // The build of Vue that compiles templates in the page.
  alias: { vue: "vue/dist/vue.esm-browser.prod.js" },
  outdir: "dist",
  bundle: true,
  // This also selects React's production build.
  minify: true,
  logLevel: "info",
});
