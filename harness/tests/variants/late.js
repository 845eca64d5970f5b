// Makes one kind of the polyfill's work late, by one means. The test defines the two globals.
/* global installPolyfill, settings */

const { work, means, ms } = settings;

/** Each calls `task` after about `ms`. */
const MEANS = {
  timer: (task) => setTimeout(task, ms),
  chain(task, left = ms) {
    if (left > 0) setTimeout(() => MEANS.chain(task, left - 20), 20);
    else task();
  },
  /** As debouncing libraries do, it believes the clock and not the timer. */
  debounce(task, due = Date.now() + ms) {
    setTimeout(() => (Date.now() < due ? MEANS.debounce(task, due) : task()), due - Date.now());
  },
  interval(task) {
    if (!queue) setInterval(() => queue.splice(0).forEach((queued) => queued()), ms);
    (queue ??= []).push(task);
  },
  idle: (task) => requestIdleCallback(() => requestAnimationFrame(task)),
  postTask: (task) => scheduler.postTask(task, { delay: ms, priority: "background" }),
  worker(task) {
    if (!queue) {
      worker = new Worker(URL.createObjectURL(new Blob([`onmessage = () => setTimeout(() => postMessage(0), ${ms})`])));
      worker.onmessage = () => queue.shift()();
    }
    (queue ??= []).push(task);
    worker.postMessage(0);
  },
  /** The driver has no hook on this, so it stands for another process. */
  unseen(task) {
    const animation = new Animation(new KeyframeEffect(null, null, ms));
    animation.onfinish = task;
    animation.play();
  },
};
let queue, worker;
const later = (task) => MEANS[means](task);
const pause = () => new Promise(later);

/** Replaces a method of the polyfill's `modelContext`. */
function wrap(method, wrapper) {
  const context = document.modelContext;
  const original = context[method].bind(context);
  context[method] = (...args) => wrapper(() => original(...args), ...args);
}

const WORK = {
  /** Tools, and their updates after a mutation. */
  registration() {
    const { MutationObserver } = window;
    window.MutationObserver = class extends MutationObserver {
      constructor(callback) {
        super(() => later(callback));
      }
    };
    installPolyfill();
  },
  /** Only the updates after the page has loaded. */
  updates() {
    const { MutationObserver } = window;
    let hasListed = false;
    window.MutationObserver = class extends MutationObserver {
      constructor(callback) {
        super(() => (hasListed ? later(callback) : callback()));
      }
    };
    installPolyfill();
    wrap("getTools", (list) => ((hasListed = true), list()));
  },
  listing() {
    installPolyfill();
    wrap("getTools", (list) => list().finally(pause));
  },
  /** The fill, its events and the submission. */
  filling() {
    installPolyfill();
    wrap("executeTool", (call) => pause().then(call));
  },
  result() {
    installPolyfill();
    wrap("executeTool", (call) => call().finally(pause));
  },
  /** No mere delay: it submits a form that the user was to review. */
  unreviewedSubmission() {
    installPolyfill();
    wrap("executeTool", (call, { name }) => {
      const form = [...document.forms].find((candidate) => candidate.getAttribute("toolname") === name);
      if (form && !form.hasAttribute("toolautosubmit")) later(() => form.requestSubmit());
      return call();
    });
  },
  /** No mere delay: it never returns from a page with a multiple select. */
  loop() {
    installPolyfill();
    wrap("getTools", (list) => {
      while (document.querySelector("select[multiple]"));
      return list();
    });
  },
};
WORK[work]();
