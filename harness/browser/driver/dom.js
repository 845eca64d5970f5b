// Finding, naming and reading elements.
/* exported invoke, read, rootsOf, allIn, findIn, labelOf, stateOf, dataOf, activeIn, centreOf */

// A control named `remove` or `id` shadows that member of its form, and a named form or image does
// the same on the document. So members are always taken from the prototype.

/** @type {(type: { prototype: any }, method: string, target: object, ...args: unknown[]) => any} */
const invoke = (type, method, target, ...args) => Reflect.apply(type.prototype[method], target, args);

/** @type {(type: { prototype: any }, property: string, target: object) => any} */
const read = (type, property, target) => Reflect.get(type.prototype, property, target);

/** @typedef {Document | ShadowRoot} Root */

/** @type {(root: Root, selector: string) => Element[]} */
const queryAll = (root, selector) => {
  const type = read(Node, "nodeType", root) === Node.DOCUMENT_NODE ? Document : DocumentFragment;
  return [...invoke(type, "querySelectorAll", root, selector)];
};

/**
 * A root, then the open shadow roots and same-origin frames inside it.
 * @param {Root} root
 * @returns {Root[]}
 */
function rootsOf(root) {
  const inner = queryAll(root, "*").flatMap((element) => {
    const isFrame = read(Element, "localName", element) === "iframe";
    const child = isFrame ? Reflect.get(element, "contentDocument") : read(Element, "shadowRoot", element);
    return child ? rootsOf(child) : [];
  });
  return [root, ...inner];
}

/** @type {(page: Page, selector: string) => any[]} */
const allIn = (page, selector) => rootsOf(page.document).flatMap((root) => queryAll(root, selector));

/** @type {(element: Element, name: string) => string | null} */
const attributeOf = (element, name) => invoke(Element, "getAttribute", element, name);

/**
 * @param {Page} page
 * @param {string} selector `#id`, `@name` or a tag name.
 * @returns {any}
 */
function findIn(page, selector) {
  const attribute = { "#": "id", "@": "name" }[selector[0]];
  const found = allIn(page, "*").find((element) =>
    attribute ? attributeOf(element, attribute) === selector.slice(1) : read(Element, "localName", element) === selector,
  );
  if (!found) throw new DOMException(`nothing matches ${selector}`, "NotFoundError");
  return found;
}

/** @param {Element | null | undefined} element */
function labelOf(element) {
  if (!element) return null;
  const [id, name] = [attributeOf(element, "id"), attributeOf(element, "name")];
  return id ? `#${id}` : name ? `@${name}` : String(read(Element, "localName", element));
}

/** @param {Element} control */
function stateOf(control) {
  /** @type {string} */
  const type = Reflect.get(control, "type");
  if (type === "checkbox" || type === "radio") return Reflect.get(control, "checked");
  if (type === "select-multiple") {
    const { selectedOptions } = /** @type {HTMLSelectElement} */ (control);
    return [...selectedOptions].map((option) => option.value);
  }
  return Reflect.get(control, "value");
}

/**
 * What a submit event's form would send. A file stands as its name.
 * @param {SubmitEvent} event
 */
function dataOf(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // A handler may have taken the submitter out of the form, and FormData would then throw.
  const submitter = event.submitter && Reflect.get(event.submitter, "form") === form ? event.submitter : null;
  return [...new FormData(form, submitter)].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
}

/**
 * The elements that match the two pseudo-classes, or null where the selector is unknown.
 * @param {Page} page
 */
function activeIn(page) {
  /** @param {string} selector */
  const matching = (selector) => {
    try {
      // A polyfill can only offer the pseudo-classes by replacing the page's own `matches`.
      return allIn(page, "*")
        .filter((element) => invoke(page.Element, "matches", element, selector))
        .map(labelOf);
    } catch {
      return null;
    }
  };
  return { forms: matching(":tool-form-active"), buttons: matching(":tool-submit-active") };
}

/**
 * Scrolls an element into view and gives its centre in the top window.
 * @param {Element} element
 */
function centreOf(element) {
  invoke(Element, "scrollIntoView", element, { block: "nearest", behavior: "instant" });
  const box = invoke(Element, "getBoundingClientRect", element);
  if (!box.width || !box.height) throw new DOMException("the element has no box to click", "NotFoundError");
  let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  /** @param {Element} inner @returns {Element | null} */
  const frameOf = (inner) => read(Document, "defaultView", read(Node, "ownerDocument", inner)).frameElement;
  for (let frame = frameOf(element); frame; frame = frameOf(frame)) {
    const outer = frame.getBoundingClientRect();
    x += outer.x + frame.clientLeft;
    y += outer.y + frame.clientTop;
  }
  return [x, y];
}
