// Makes a test of each case in the element `#cases`. A case's HTML is a document of its own, loaded in
// a frame, so that the parser sees exactly what was written.

/** @type {RealInput} */
const REAL_INPUT = {
  click: ({ x, y }) =>
    new test_driver.Actions().pointerMove(Math.round(x), Math.round(y)).pointerDown().pointerUp().send(),
  async keys(keys) {
    if (!keys.length) return;
    const actions = new test_driver.Actions();
    for (const key of keys.map((name) => (name === "Enter" ? "\uE007" : name))) actions.keyDown(key).keyUp(key);
    await actions.send();
  },
};

/** A frame that is silent for this many of the test page's round trips will never answer. */
const PATIENCE = 500;
const MAX_LOADS = 10;

/**
 * In Chromium 156 a same-origin frame now and then loses its connection to the API as it loads.
 * @param {Window} frame
 * @returns {Promise<boolean>}
 */
async function hasLostFrame(frame) {
  /** @param {Window} asked */
  const ask = async (asked) => asked.document.modelContext?.getTools?.();
  let hasAnswered = false;
  const answer = () => (hasAnswered = true);
  ask(frame).then(answer, answer);
  for (let trips = 0; !hasAnswered && trips < PATIENCE; trips++) await ask(window).catch(() => {});
  const inner = await Promise.all(Array.from({ length: frame.length }, (_, index) => hasLostFrame(frame[index])));
  return !hasAnswered || inner.includes(true);
}

/**
 * @param {ExportedCase} exported
 * @param {HTMLIFrameElement} frame
 * @returns {Promise<Page>}
 */
async function loadCase(exported, frame, loads = 1) {
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));
  frame.src = exported.documents[0].file;
  frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0";
  frame.hidden = !exported.steps;
  document.documentElement.append(frame);
  const page = /** @type {Page} */ (frame.contentWindow);
  // A frame's first document takes over the window of its about:blank, so this precedes its scripts.
  if (exported.needs.includes("script")) page.eval(`(${loadPreparation})()`).prepare(page);
  await loaded;
  loadPreparation().awaitFrameNews(window);
  if (loads < MAX_LOADS && (await hasLostFrame(page))) {
    frame.remove();
    return loadCase(exported, frame, loads + 1);
  }
  if (exported.steps) page.focus();
  return page;
}

for (const exported of /** @type {ExportedCase[]} */ (
  JSON.parse(document.getElementById("cases")?.textContent ?? "")
)) {
  promise_test(async (test) => {
    if (exported.needs.includes("tools")) assert_implements("modelContext" in document, "document.modelContext");
    if (exported.needs.includes("requests")) assert_implements("navigation" in window, "the Navigation API");
    const frame = document.createElement("iframe");
    test.add_cleanup(() => frame.remove());
    const page = await loadCase(exported, frame);

    // The driver runs in the page's realm, because a case's scripts expect that page's globals.
    /** @type {ReturnType<typeof loadDriver>} */
    const { observeInFrame } = page.eval(`(${loadDriver})()`);
    const paths = new Map(exported.documents.map(({ path, file }) => [new URL(file, location.href).pathname, path]));
    const failures = judge(exported, await observeInFrame(exported, paths, REAL_INPUT));
    assert_true(failures.length === 0, failures.join("; "));
  }, `${exported.id}: ${exported.title}`);
}
