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
const MAX_TRIPS = 500;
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
  for (let trips = 0; !hasAnswered && trips < MAX_TRIPS; trips++) await ask(window).catch(() => {});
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
  page.eval(`(${loadPreparation})()`).prepare(page, { hasPolyfill: false });
  await loaded;
  loadPreparation().awaitFrameNews(window);
  if (loads < MAX_LOADS && (await hasLostFrame(page))) {
    frame.remove();
    return loadCase(exported, frame, loads + 1);
  }
  if (exported.steps) page.focus();
  return page;
}

/**
 * Plays a case once, in a new frame, and says which assertions do not hold.
 * @param {ExportedCase} exported
 */
async function tryCase(exported) {
  const frame = document.createElement("iframe");
  try {
    const page = await loadCase(exported, frame);
    // The driver runs in the page's realm, because a case's scripts expect that page's globals.
    /** @type {ReturnType<typeof loadDriver>} */
    const { observeInFrame } = page.eval(`(${loadDriver})()`);
    const paths = new Map(exported.documents.map(({ path, file }) => [new URL(file, location.href).pathname, path]));
    const answer = await observeInFrame(exported, paths, REAL_INPUT);
    return { failures: judge(exported, answer), hasTools: answer.tools.length > 0, ...answer.notes.timing };
  } finally {
    frame.remove();
  }
}

/**
 * How many more failures of this file get a second try. Cases share a file only if they just load a
 * page, so one whose tools come speaks for the rest. Where none ever come, waiting for each case in
 * turn would outlast the file's timeout.
 */
let waitsLeft = 3;

/**
 * A failure counts only if it is still there after waiting for each step.
 * @param {ExportedCase} exported
 */
async function tryPatiently(exported) {
  const first = await tryCase(exported);
  if (!first.failures.length || !waitsLeft) return first;
  const waitMs = Array((exported.steps?.length ?? 0) + 1).fill(loadDriver().PATIENCE_MS);
  const second = await tryCase({ ...exported, waitMs });
  if (!second.hasTools) waitsLeft--;
  else waitsLeft = second.silenceMs?.length ? Infinity : 0;
  return second;
}

for (const exported of /** @type {ExportedCase[]} */ (
  JSON.parse(document.getElementById("cases")?.textContent ?? "")
)) {
  promise_test(async (test) => {
    if (exported.needs.includes("tools")) assert_implements("modelContext" in document, "document.modelContext");
    if (exported.needs.includes("requests")) assert_implements("navigation" in window, "the Navigation API");
    const { failures, nextTimerMs } = await tryPatiently(exported);
    // What comes right only after a timer that is over the limit is too slow, and not wrong.
    if (failures.length && nextTimerMs && !(await tryCase({ ...exported, timerMs: nextTimerMs })).failures.length) {
      return test.force_timeout();
    }
    assert_true(failures.length === 0, failures.join("; "));
  }, `${exported.id}: ${exported.title}`);
}
