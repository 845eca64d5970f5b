// Waits after each step until the implementation has done all that it is going to do.

import { describeTool, listTools } from "./api.js";
import { awaitFrameNews } from "./barrier.js";
import { Clock, realTimeOf } from "./clock.js";
import { activeIn, controlsIn, stateOf } from "./dom.js";
import { nextTask } from "./tasks.js";

/** @import { Log } from "./log.js" */
/** @import { Recorder } from "./recorder.js" */
/** @import { Page, Scenario, Timing, ToolRecord } from "./types.js" */

/** The stated limit of a second, with room for a busy machine. A longer timer is taken for a timeout. */
export const PATIENCE_MS = 1500;
/** While an answer from elsewhere may be on its way, a longer timer than this may be the timeout for it. */
const BRIEF_MS = 100;
/** How far to look, on a second try, for the end of a chain of short timers. */
const LONG_CHAIN_MS = 10_000;
/** A page that never comes to rest is read as it stands after this many rounds, or timers in a row. */
const [MAX_ROUNDS, MAX_TICKS] = [100, 1000];

/** A pause that takes this many times as long as it should was a stall. */
const STALL_FACTOR = 1.5;

const realTime = globalThis.window?.__conform?.clock.real ?? realTimeOf(/** @type {Page} */ (globalThis));

/** @type {(time: number) => Promise<void>} */
const sleep = (time) => new Promise((resolve) => realTime.schedule(resolve, time));

export class Settling {
  /**
   * The tools as they were last listed.
   * @type {ToolRecord[]}
   */
  listed = [];
  /** Whether one listing will do, if no timer is left after it. */
  isHasty = false;
  /** @type {number[]} */
  #silences = [];
  #listingMs = Infinity;
  #nextTimerMs = Infinity;
  #ticksLeft = 0;
  #page;
  #scenario;
  #recorder;
  #log;
  #clock;
  #hasFrames;

  /**
   * @param {Page} page
   * @param {Scenario} scenario
   * @param {Recorder} recorder
   * @param {Log} log
   */
  constructor(page, scenario, recorder, log) {
    this.#page = page;
    this.#scenario = scenario;
    this.#recorder = recorder;
    this.#log = log;
    // A window in which no script runs is not prepared, and has no timers.
    this.#clock = page.__conform?.clock ?? new Clock(page);
    this.#hasFrames = Boolean(scenario.needs?.includes("frames"));
  }

  /** Runs the page's timers with no waiting, and then watches in real time if the scenario asks for that. */
  async settle() {
    const waitMs = this.#scenario.waitMs?.[this.#recorder.step] ?? 0;
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      await this.#untilQuiet();
      if (!waitMs || (await this.#staysQuiet(waitMs))) break;
    }
    this.#noteLateTimers();
  }

  /** @returns {Timing} */
  timing() {
    return {
      silenceMs: Array.from(this.#silences, (time) => time ?? 0),
      listingMs: Math.floor(this.#listingMs),
      mayBeLate: this.#page.__conform?.mayBeLate,
      nextTimerMs: Number.isFinite(this.#nextTimerMs) ? this.#nextTimerMs : undefined,
    };
  }

  get #patience() {
    return this.#scenario.timerMs ?? PATIENCE_MS;
  }

  /** The longest timer that is run early. */
  get #reach() {
    return this.#page.__conform?.mayBeLate ? (this.#scenario.timerMs ?? BRIEF_MS) : this.#patience;
  }

  /**
   * Goes on until a whole round passes with no event, no result and no timer. Listing the tools is a
   * round trip through the implementation, behind all that it was already doing.
   */
  async #untilQuiet() {
    const clock = this.#clock;
    let quietSince = clock.now();
    this.#ticksLeft = MAX_TICKS + clock.timers.length;
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const { activity } = this.#recorder;
      const isBusy = () => activity !== this.#recorder.activity;
      await nextTask();
      // Time stands still in the first round, so that no timer overtakes what is already under way.
      const until = round > 1 ? quietSince + this.#reach : clock.now();
      // Reading the state is costly, and matters only where time is about to pass.
      const before = round > 1 && this.#timerBy(until) ? this.#state() : undefined;
      await this.#runTimers(until, isBusy);
      if (this.#hasFrames) awaitFrameNews(this.#page);
      await this.#list();
      if (this.isHasty && !clock.timers.length) return;
      if (round === 1 || isBusy() || (before && before !== this.#state())) quietSince = clock.now();
      else if (!this.#timerBy(until)) return;
    }
  }

  /** @param {number} time */
  #timerBy(time) {
    const timer = this.#clock.next(this.#reach);
    return timer && timer.due <= time && this.#ticksLeft > 0 ? timer : undefined;
  }

  /**
   * Fires the timers that are due by a time, each in a task of its own.
   * @param {number} time
   * @param {() => boolean} isDone
   */
  async #runTimers(time, isDone) {
    const start = realTime.now();
    // On a busy machine each link of a chain is set later than it would be, through no fault of its own.
    const overhead = () => Math.min(realTime.now() - start, this.#reach);
    let hasWaited = false;
    for (let timer; !isDone() && (timer = this.#timerBy(time + overhead())); ) {
      // Frames load and answer in real time, and a timer may be there to give up on them.
      if (this.#hasFrames && timer.delay > 0 && !hasWaited) await sleep(Math.min(timer.delay, BRIEF_MS));
      else {
        this.#ticksLeft--;
        this.#clock.skipTo(timer, this.#reach);
        await nextTask();
      }
      if (timer.delay > 0) hasWaited = true;
    }
  }

  async #list() {
    const [clock, { lastId }, start] = [this.#clock, this.#clock, realTime.now()];
    let isListed = false;
    const listing = listTools(this.#page, this.#log).finally(() => (isListed = true));
    // The answer may itself be behind a timer.
    if (this.#page.__conform) {
      if (clock.lastId === lastId) await Promise.race([listing, nextTask()]);
      await this.#runTimers(clock.now() + this.#reach, () => isListed || !clock.timers.some(({ id }) => id > lastId));
    }
    this.listed = await listing;
    this.#listingMs = Math.min(this.#listingMs, realTime.now() - start);
  }

  /**
   * Watches in real time, and notes how long the silence was if something ends it.
   * @param {number} waitMs
   */
  async #staysQuiet(waitMs) {
    const [state, { step }] = [this.#state(), this.#recorder];
    for (let silence = 0; silence < waitMs; ) {
      const pause = Math.min(4 + silence / 8, 50);
      // How patient the harness is must not decide whether a timeout of the implementation runs out.
      this.#clock.postpone(pause, this.#patience);
      const start = realTime.now();
      await sleep(pause);
      this.#ticksLeft = MAX_TICKS;
      await this.#list();
      if (this.#state() !== state) {
        this.#silences[step] = Math.max(this.#silences[step] ?? 1, Math.floor(silence));
        return false;
      }
      // A machine that holds up the driver holds up the implementation too, so a stall is no silence.
      silence += Math.min(realTime.now() - start, pause * STALL_FACTOR + this.#listingMs);
    }
    return true;
  }

  /** All that a step can read, since it may change with no event. */
  #state() {
    const values = controlsIn(this.#page).map(stateOf);
    return JSON.stringify([this.#recorder.activity, this.listed.map(describeTool), values, activeIn(this.#page)]);
  }

  /** Notes how patient a second try would have to be to get further with the timers that are left. */
  #noteLateTimers() {
    for (const { delay } of this.#clock.timers) {
      const isChain = this.#patience < LONG_CHAIN_MS && this.#ticksLeft > 0;
      const needed = delay > this.#patience ? delay : isChain ? LONG_CHAIN_MS : Infinity;
      this.#nextTimerMs = Math.min(this.#nextTimerMs, needed);
    }
  }
}
