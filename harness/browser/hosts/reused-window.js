// Firefox runs a preload script once for each window. A frame's first document is an empty one, and a
// same-origin document that follows takes over its window, so the script must wait for that document.

/** @import { Page } from "../driver/types.js" */

/**
 * Calls `preload` now, or, in a frame that is about to load a document, as soon as that one needs it.
 * @param {Page} page
 * @param {() => void} preload
 */
export function inRealDocument(page, preload) {
  const { document: first, frameElement: frame } = page;
  const source = frame?.getAttribute("src")?.trim();
  const willLoad = frame?.hasAttribute("srcdoc") || (source && !/^(about|javascript):/i.test(source));
  if (first.URL !== "about:blank" || !willLoad) return preload();

  /** @type {[object, string][]} */
  const entrances = [
    [page.Document.prototype, "modelContext"],
    [page.Navigator.prototype, "modelContext"],
    [page.Navigator.prototype, "modelContextTesting"],
  ];
  const vacant = entrances.filter(([owner, name]) => !(name in owner));
  /** Says whether the document has come. */
  const start = () => {
    if (page.document === first) return false;
    for (const [owner, name] of vacant) Reflect.deleteProperty(owner, name);
    page.removeEventListener("readystatechange", start, true);
    preload();
    return true;
  };
  page.addEventListener("readystatechange", start, true);
  for (const [owner, name] of vacant) {
    Object.defineProperty(owner, name, {
      configurable: true,
      get() {
        return start() ? this[name] : undefined;
      },
    });
  }
}
