// Writes a rendered document as HTML that parses back to the same forms. The browser's own
// serializer does not: a nested form would be dropped, and a control can lose its form.

import { invoke, read } from "../../browser/driver/dom.js";

const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
/** What these hold is no part of the page's forms or text. */
const OPAQUE = new Set("iframe noembed noframes noscript script style xmp".split(" "));

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** @param {Document} document */
export function markupOf(document) {
  /** @type {Map<Element, string>} */
  const givenIds = new Map();
  /** @type {[Element, string][]} */
  const owners = [...invoke(document, "querySelectorAll", ":is(button,fieldset,input,select,textarea):not(form *,[form])")]
    .filter((control) => control.form)
    .map((control) => {
      // The parser gave it a form that it is not inside, as it does for `<table><form><tr>`.
      if (!read(control.form, "id")) givenIds.set(control.form, givenIds.get(control.form) ?? `form-${givenIds.size + 1}`);
      return [control, givenIds.get(control.form) ?? read(control.form, "id")];
    });
  const extra = new Map([
    ...[...givenIds].map(([form, id]) => /** @type {const} */ ([form, ` id="${id}"`])),
    ...owners.map(([control, id]) => /** @type {const} */ ([control, ` form="${escaped(id)}"`])),
  ]);

  /**
   * @param {Node} node
   * @param {Node[]} [nested] Inside a form, takes the forms that must follow it.
   * @returns {string}
   */
  function write(node, nested) {
    if (read(node, "nodeType") === Node.TEXT_NODE) return escaped(read(node, "data"));
    if (read(node, "nodeType") !== Node.ELEMENT_NODE) return "";
    const name = read(node, "localName");
    if (name === "form" && nested) {
      nested.push(node);
      return "";
    }
    const attributes = [...read(node, "attributes")].map(({ name, value }) => ` ${name}="${escaped(value)}"`);
    const tag = `<${name}${extra.get(/** @type {Element} */ (node)) ?? ""}${attributes.join("")}>`;
    if (VOID.has(name)) return tag;
    if (OPAQUE.has(name)) return `${tag}</${name}>`;
    const inner = name === "form" ? [] : nested;
    const root = read(node, "shadowRoot");
    const shadow = root ? `<template shadowrootmode="open">${writeChildren(root)}</template>` : "";
    const whole = `${tag}${shadow}${writeChildren(node, inner)}</${name}>`;
    return name === "form" ? whole + inner?.map((form) => write(form)).join("") : whole;
  }

  /** @type {(parent: Node, nested?: Node[]) => string} */
  const writeChildren = (parent, nested) => [...read(parent, "childNodes")].map((child) => write(child, nested)).join("");

  return `<!doctype html>${writeChildren(document)}`;
}
