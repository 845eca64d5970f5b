// Plays the scenario in the second argument with the polyfill in the first, and prints the observation.
import { JSDOM } from "jsdom";

import { observe, prepare } from "../../browser/driver/index.js";

const [polyfill, scenario] = [process.argv[2], JSON.parse(process.argv[3])];
const { window } = new JSDOM(scenario.html, {
  runScripts: "outside-only",
  beforeParse(window) {
    prepare(window);
    window.eval(polyfill);
  },
});
console.log(JSON.stringify(await observe(window, scenario)));
