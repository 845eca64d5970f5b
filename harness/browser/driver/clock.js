// A page's timers, on a clock that runs in real time and that the driver may also put forward.

/**
 * @typedef {object} Timer
 * @property {number} id
 * @property {number} delay
 * @property {number} due
 * @property {() => void} fire
 */

/** @import { Page } from "./types.js" */

/** A real timer that is set for longer overflows, and fires at once. */
const LONGEST_REAL_DELAY_MS = 2 ** 31 - 1;

export class Clock {
  /** How far the clock has been put forward, in milliseconds. */
  skipped = 0;
  /** Ids count up, so this tells later timers from earlier ones. */
  lastId = 0;
  /**
   * In the order in which they fire.
   * @type {Timer[]}
   */
  timers = [];
  /** @type {number | undefined} */
  #alarm;

  /** @param {Page} page A window whose timers are still its own. */
  constructor(page) {
    this.real = realTimeOf(page);
  }

  now = () => this.real.now() + this.skipped;

  /**
   * @param {() => void} fire
   * @param {number} delay
   * @param {number} [id] That of an interval which goes on.
   */
  schedule(fire, delay, id = ++this.lastId) {
    const due = this.now() + delay;
    const place = this.timers.findLastIndex((timer) => timer.due <= due) + 1;
    this.timers.splice(place, 0, { id, delay, due, fire });
    if (place === 0) this.#setAlarm();
    return id;
  }

  /** @param {unknown} id */
  cancel(id) {
    const place = this.timers.findIndex((timer) => timer.id === Number(id));
    if (place >= 0) this.timers.splice(place, 1);
    if (place === 0) this.#setAlarm();
  }

  /**
   * The next timer of those that were set for no longer than this.
   * @param {number} longest
   */
  next = (longest) => this.timers.find((timer) => timer.delay <= longest);

  /**
   * Fires a timer now. Those that were set for longer than `longest` lose none of their time.
   * @param {Timer} timer
   * @param {number} longest
   */
  skipTo(timer, longest) {
    const early = timer.due - this.now();
    if (early > 0) {
      this.skipped += early;
      this.postpone(early, longest);
    }
    this.#fire(timer);
  }

  /**
   * Puts off the timers that were set for longer than `longest`.
   * @param {number} time
   * @param {number} longest
   */
  postpone(time, longest) {
    for (const timer of this.timers) if (timer.delay > longest) timer.due += time;
    this.timers.sort((a, b) => a.due - b.due);
    this.#setAlarm();
  }

  /** @param {Timer} timer */
  #fire(timer) {
    this.timers.splice(this.timers.indexOf(timer), 1);
    this.#setAlarm();
    timer.fire();
  }

  /** One real timer stands for all, so that they keep their order however the clock moves. */
  #setAlarm() {
    this.real.cancel(this.#alarm);
    const [first] = this.timers;
    const delay = first && Math.min(Math.ceil(first.due - this.now()), LONGEST_REAL_DELAY_MS);
    this.#alarm = first && this.real.schedule(() => this.#fire(first), delay);
  }
}

/**
 * @param {Pick<Page, "performance" | "setTimeout" | "clearTimeout">} global
 * @returns {{ now(): number, schedule(fire: () => void, delay: number): number, cancel(id?: number): void }}
 */
export function realTimeOf(global) {
  return {
    now: global.performance.now.bind(global.performance),
    schedule: global.setTimeout.bind(global),
    cancel: global.clearTimeout.bind(global),
  };
}
