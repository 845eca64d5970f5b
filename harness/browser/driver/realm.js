// Undoes what a polyfill did to a frame, so that it can start there again.

/** @import { Page } from "./types.js" */

/** @typedef {[owner: object, key: PropertyKey, before: PropertyDescriptor | undefined]} Patch */

export class Realm {
  /** @type {MutationObserver[]} */
  #observers = [];
  /** @type {Patch[] | undefined} */
  #patches;
  #lastTimer = 0;
  #page;
  #pristine;

  /** @param {Page} page A frame in which no polyfill has run yet. */
  constructor(page) {
    this.#page = page;
    const [observers, { observe }] = [this.#observers, page.MutationObserver.prototype];
    /** @type {typeof observe} */
    page.MutationObserver.prototype.observe = function (...args) {
      observers.push(this);
      observe.apply(this, args);
    };
    const globals = Object.values(Object.getOwnPropertyDescriptors(page)).map(({ value }) => value);
    const interfaces = globals.filter((value) => value?.prototype).flatMap((type) => [type, type.prototype]);
    const owners = [page, page.document, page.navigator, page.console, page.Atomics, ...interfaces];
    this.#pristine = new Map(owners.map((owner) => [owner, Object.getOwnPropertyDescriptors(owner)]));
  }

  /** Says whether all could be undone. The document must be empty, since named elements look like patches. */
  restore() {
    for (const observer of this.#observers.splice(0)) observer.disconnect();
    // Comparing every interface is slow, and a polyfill patches the same places each time.
    this.#patches ??= [...this.#pristine].flatMap(([owner, before]) => Realm.#patchesOf(owner, before));
    const isUndone = this.#patches.every(([owner, key, before]) =>
      before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key),
    );
    const newest = this.#page.setTimeout(() => {});
    while (this.#lastTimer < newest) this.#page.clearTimeout(++this.#lastTimer);
    return isUndone;
  }

  /**
   * @param {object} owner
   * @param {Record<PropertyKey, PropertyDescriptor>} pristine
   * @returns {Patch[]}
   */
  static #patchesOf(owner, pristine) {
    return Reflect.ownKeys(owner).flatMap((key) => {
      const before = Object.hasOwn(pristine, key) ? pristine[key] : undefined;
      const now = Reflect.getOwnPropertyDescriptor(owner, key);
      const isSame = before && Object.is(before.value, now?.value) && before.get === now?.get && before.set === now?.set;
      return isSame ? [] : [[owner, key, before]];
    });
  }
}
