// Stands in for a preload script under classic WebDriver. It is the first script of each served document.

/** @import { Page } from "../driver/types.js" */

const STARTED = Symbol.for("webmcp-conform.started");

/**
 * Runs the preload script in a window, and in the frames that are not served: `srcdoc` and `about:blank`.
 * @param {Page} page
 * @param {string} preload
 */
export function startInjected(page, preload) {
  page.document.currentScript?.remove();
  start(page, preload);
}

/** @type {(page: Page, preload: string) => void} */
function start(page, preload) {
  Reflect.defineProperty(page.document, STARTED, { value: true });
  // A real dialog would end the script that the harness is waiting for.
  Object.assign(page, { alert() {}, confirm: () => true, prompt: (_ = "", answer = "") => answer });
  // These do not go through a proxy.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) Reflect.deleteProperty(page, name);
  /** @param {Event} event */
  const startInFrame = ({ target }) => {
    const inner = target instanceof page.HTMLIFrameElement ? target.contentDocument : null;
    if (inner?.defaultView && !(STARTED in inner)) start(inner.defaultView, preload);
  };
  page.document.addEventListener("load", startInFrame, true);
  page.eval(preload);
}
