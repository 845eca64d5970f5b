// Puts all of a window's ways to do something later, and to tell the time, on a `Clock`.

/** @import { Clock } from "./clock.js" */
/** @import { Page } from "./types.js" */

const FRAME_MS = 16;
/** As in HTML, an interval cannot repeat with no time passing. */
const SHORTEST_INTERVAL_MS = 4;
/** The longest idle period that the standard allows. */
const IDLE_PERIOD_MS = 50;

/**
 * @param {Page} page
 * @param {Clock} clock
 * @param {(error: unknown) => void} report Hears what a callback throws.
 */
export function useClock(page, clock, report) {
  const { navigator } = page;
  /** A frame shares its parent's clock, and may be removed or go elsewhere before its timers fire. */
  const isAlive = () => {
    try {
      return !page.closed && page.navigator === navigator;
    } catch {
      return false;
    }
  };
  /** @type {(work: () => unknown, delay: unknown, id?: number) => number} */
  const later = (work, delay, id) => {
    const fire = () => {
      try {
        if (isAlive()) work();
      } catch (error) {
        report(error);
      }
    };
    return clock.schedule(fire, Math.max(Number(delay) | 0, 0), id);
  };
  /** @type {(handler: unknown, args: unknown[]) => unknown} */
  const call = (handler, args) => (typeof handler === "function" ? handler.apply(page, args) : page.eval(`${handler}`));
  const cancel = (/** @type {unknown} */ id) => clock.cancel(id);

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const replacements = {
    setTimeout: (handler, delay, ...args) => later(() => call(handler, args), delay),
    setInterval(handler, delay, ...args) {
      const period = Math.max(Number(delay) | 0, SHORTEST_INTERVAL_MS);
      const tick = () => {
        later(tick, period, id);
        call(handler, args);
      };
      const id = later(tick, period);
      return id;
    },
    requestAnimationFrame: (callback) => later(() => callback(page.performance.now()), FRAME_MS),
    requestIdleCallback: (callback) =>
      later(() => {
        const end = clock.now() + IDLE_PERIOD_MS;
        callback({ didTimeout: false, timeRemaining: () => Math.max(end - clock.now(), 0) });
      }, FRAME_MS),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
    cancelIdleCallback: cancel,
  };
  // What the host lacks stays missing, so that a polyfill takes the path that it would take there.
  for (const [name, replacement] of Object.entries(replacements)) if (name in page) Reflect.set(page, name, replacement);

  page.AbortSignal.timeout &&= (delay) => {
    const controller = new page.AbortController();
    later(() => controller.abort(new page.DOMException("signal timed out", "TimeoutError")), delay);
    return controller.signal;
  };
  scheduleTasks(page, later, cancel);
  shiftTime(page, clock);
}

/**
 * `scheduler.postTask` and `scheduler.yield`. Work of a low priority comes after the rest.
 * @param {Page} page
 * @param {(work: () => unknown, delay: unknown) => number} later
 * @param {(id: number) => void} cancel
 */
function scheduleTasks(page, later, cancel) {
  const scheduler = Reflect.get(page, "Scheduler")?.prototype;
  if (!scheduler) return;
  /** @type {(task: () => unknown, options?: { delay?: number, priority?: string, signal?: AbortSignal }) => Promise<unknown>} */
  const postTask = (task, { delay, priority, signal } = {}) =>
    new page.Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const run = () => resolve(new page.Promise((done) => done(task())));
      const id = later(run, delay || (priority === "background" ? 1 : 0));
      signal?.addEventListener("abort", () => {
        cancel(id);
        reject(signal.reason);
      });
    });
  scheduler.postTask = postTask;
  scheduler.yield &&= () => postTask(() => {});
}

/**
 * A debounce asks the time when its timer fires, and starts again if too little has passed.
 * @param {Page} page
 * @param {Clock} clock
 */
function shiftTime(page, clock) {
  const [performance, realNow] = [Object.getPrototypeOf(page.performance), page.Date.now];
  const sinceStart = performance.now;
  performance.now = function () {
    return sinceStart.call(this) + clock.skipped;
  };
  const now = () => realNow() + Math.ceil(clock.skipped);
  page.Date.now = now;
  page.Date = new Proxy(page.Date, {
    construct: (type, args, target) => Reflect.construct(type, args.length ? args : [now()], target),
  });
}
