// Undoes what a polyfill did to a frame, so that it can start there again.

/** @import { Page } from "./types.js" */

/** @typedef {[owner: object, key: PropertyKey, before: PropertyDescriptor | undefined]} Patch */
/** @typedef {[path: string[], key: PropertyKey]} Place The path leads from the window to the key's owner. */

/** @type {(page: Page, path: string[]) => object} */
const ownerAt = (page, path) => path.reduce((owner, name) => Reflect.get(owner, name), page);

export class Realm {
  /**
   * Comparing every interface costs as much as 30 pages, and a polyfill patches the same places each time.
   * @type {Place[] | undefined}
   */
  static #places;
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
    this.#patches = Realm.#places?.map(([path, key]) => {
      const owner = ownerAt(page, path);
      return [owner, key, Reflect.getOwnPropertyDescriptor(owner, key)];
    });
    this.#pristine = (this.#patches ? [] : Realm.#pathsIn(page)).map((path) => {
      const owner = ownerAt(page, path);
      return { path, owner, properties: Object.getOwnPropertyDescriptors(owner) };
    });
  }

  /** Says whether all could be undone. The document must be empty, since named elements look like patches. */
  restore() {
    for (const observer of this.#observers.splice(0)) observer.disconnect();
    this.#patches ??= this.#findPatches();
    const isUndone = this.#patches.every(([owner, key, before]) =>
      before ? Reflect.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key),
    );
    const newest = this.#page.setTimeout(() => {});
    while (this.#lastTimer < newest) this.#page.clearTimeout(++this.#lastTimer);
    return isUndone;
  }

  #findPatches() {
    const found = this.#pristine
      .splice(0)
      .flatMap(({ path, owner, properties }) => Realm.#patchesOf(owner, properties).map((patch) => ({ path, patch })));
    Realm.#places = found.map(({ path, patch: [, key] }) => [path, key]);
    return found.map(({ patch }) => patch);
  }

  /**
   * All that a polyfill may patch.
   * @param {Page} page
   */
  static #pathsIn(page) {
    const types = Object.entries(Object.getOwnPropertyDescriptors(page)).filter(([, { value }]) => value?.prototype);
    const interfaces = types.flatMap(([name]) => [[name], [name, "prototype"]]);
    return [[], ["document"], ["navigator"], ["console"], ["Atomics"], ...interfaces];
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
