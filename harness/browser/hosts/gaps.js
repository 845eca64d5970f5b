// Finds what a host lacks or does otherwise than the cases assume of any browser. Every
// check runs in a window that has no polyfill. The harness knows which pages each gap affects.

import { BEHAVIOUR } from "./gaps-of-behaviour.js";
import { PARSING } from "./gaps-of-parsing.js";

/** @import { Page } from "../driver/types.js" */

/**
 * Markup, and what holds of it in a host without the gap. `$` finds an element by a selector.
 * @typedef {[html: string, holds: ($: (selector: string) => any, page: Page) => unknown]} Check
 */

/** @type {(page: Page, check: Check[1]) => boolean} */
function holdsIn(page, check) {
  try {
    return Boolean(check((selector) => page.document.querySelector(selector), page));
  } catch {
    return false;
  }
}

/**
 * The names of a host's gaps.
 * @param {(html: string, use: (page: Page) => void) => unknown} inNewWindow Loads a page and lends its window.
 */
export async function findGaps(inNewWindow) {
  /** @type {string[]} */
  const gaps = [];
  for (const [name, [html, holds]] of Object.entries(PARSING)) {
    await inNewWindow(`<!doctype html>${html}`, (page) => holdsIn(page, holds) || gaps.push(name));
  }
  await inNewWindow("<!doctype html><body>", (page) => {
    for (const [name, [html, holds]] of Object.entries(BEHAVIOUR)) {
      page.document.body.innerHTML = `<form>${html}</form>`;
      if (!holdsIn(page, holds)) gaps.push(name);
    }
  });
  return gaps;
}

/**
 * The names of a browser's gaps, as JSON.
 * @param {Page} top
 * @param {string} frameName The name of a frame that gets no polyfill.
 */
export async function findGapsInFrames(top, frameName) {
  const gaps = await findGaps((html, use) => {
    const frame = Object.assign(top.document.createElement("iframe"), { name: frameName });
    top.document.body.append(frame);
    const page = /** @type {Page} */ (frame.contentWindow);
    page.document.open();
    page.document.write(html);
    page.document.close();
    page.focus();
    use(page);
    frame.remove();
  });
  return JSON.stringify(gaps);
}
