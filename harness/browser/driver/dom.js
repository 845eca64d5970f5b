// Finding, naming and reading elements.

/** @import { ControlState, Page } from "./types.js" */

// A control named `remove` or `id` shadows that member of its form, and a named form or image does
// the same on the document. So members are always taken from the prototype.

/** @type {(target: object, property: string) => any} */
export const read = (target, property) => Reflect.get(Object.getPrototypeOf(target), property, target);

/** @type {(target: object, property: string, value: unknown) => void} */
export const write = (target, property, value) => void Reflect.set(Object.getPrototypeOf(target), property, value, target);

/** @type {(target: object, method: string, ...args: unknown[]) => any} */
export const invoke = (target, method, ...args) => Reflect.apply(read(target, method), target, args);

/** @typedef {Document | ShadowRoot} Root */

/** Those of a document and of a fragment. */
const ROOT_NODE_TYPES = [9, 11];

/** @type {(root: Root, selector: string) => Element[]} */
const queryAll = (root, selector) => [...invoke(root, "querySelectorAll", selector)];

/**
 * A root, then the open shadow roots and same-origin frames inside it.
 * @param {Root} root
 * @returns {Root[]}
 */
export function rootsOf(root) {
  const roots = [root];
  for (const element of queryAll(root, "*")) {
    // This runs for every event, so members are read directly. What shadows one is an element, and no root.
    const inner = element.localName === "iframe" ? Reflect.get(element, "contentDocument") : element.shadowRoot;
    if (inner && ROOT_NODE_TYPES.includes(read(inner, "nodeType"))) roots.push(...rootsOf(inner));
  }
  return roots;
}

/** @type {(page: Page, selector: string) => any[]} */
export const allIn = (page, selector) => rootsOf(page.document).flatMap((root) => queryAll(root, selector));

/** @type {(element: Element, name: string) => string | null} */
const attributeOf = (element, name) => invoke(element, "getAttribute", name);

/**
 * @param {Page} page
 * @param {string} selector `#id`, `@name` or a tag name.
 * @returns {any}
 */
export function findIn(page, selector) {
  const attribute = { "#": "id", "@": "name" }[selector[0]];
  const found = allIn(page, "*").find((element) =>
    attribute ? attributeOf(element, attribute) === selector.slice(1) : read(element, "localName") === selector,
  );
  if (!found) throw new DOMException(`nothing matches ${selector}`, "NotFoundError");
  return found;
}

/** @type {(page: Page) => Element[]} */
export const controlsIn = (page) => allIn(page, "input,select,textarea");

/** @param {Element} element */
export function labelOf(element) {
  const [id, name] = [attributeOf(element, "id"), attributeOf(element, "name")];
  return id ? `#${id}` : name ? `@${name}` : String(read(element, "localName"));
}

/**
 * A custom element or a faulty implementation may put anything there, so the value is made to fit.
 * @param {Element} control
 * @returns {ControlState}
 */
export function stateOf(control) {
  /** @type {string} */
  const type = Reflect.get(control, "type");
  if (type === "checkbox" || type === "radio") return Boolean(Reflect.get(control, "checked"));
  if (type === "select-multiple") {
    const { selectedOptions } = /** @type {HTMLSelectElement} */ (control);
    return [...selectedOptions].map((option) => String(option.value));
  }
  return String(Reflect.get(control, "value") ?? "");
}

/**
 * What a submit event's form would send. A file stands as its name.
 * @param {Page} page
 * @param {SubmitEvent} event
 * @returns {[string, string][]}
 */
export function dataOf(page, event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A handler may have taken the submitter out of the form, and FormData would then throw.
  const submitter = event.submitter && Reflect.get(event.submitter, "form") === form ? event.submitter : null;
  const data = new page.FormData(form, submitter);
  return [...data].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
}

/**
 * The elements that match the two pseudo-classes, or null where the selector is unknown.
 * @param {Page} page
 */
export function activeIn(page) {
  const elements = allIn(page, "*");
  /** @param {string} selector */
  const matching = (selector) => {
    try {
      return elements.filter((element) => invoke(element, "matches", selector)).map(labelOf);
    } catch {
      return null;
    }
  };
  return { forms: matching(":tool-form-active"), buttons: matching(":tool-submit-active") };
}
