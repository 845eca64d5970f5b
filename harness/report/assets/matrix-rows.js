// Makes the rows of the matrix. `matrix.js` decides which are shown.
"use strict";
/* exported featureRow, ruleRow, caseRow */

/**
 * @typedef {object} Case
 * @property {string} id
 * @property {string} slug
 * @property {string} title
 * @property {string} topic
 * @property {string} tier
 * @property {boolean} scored
 * @property {string[]} statuses One for each column.
 * @property {number[]} known The columns whose failure has a known reason.
 *
 * @typedef {object} Rule
 * @property {string} id
 * @property {string} feature
 * @property {string} level
 * @property {string} anchor
 * @property {string} text
 * @property {[status: string, words: string, shortfall: string][]} counts One for each column.
 * @property {Case[]} cases
 *
 * @typedef {object} Match A rule, with those of its cases that the filters leave.
 * @property {Rule} rule
 * @property {Case[]} cases
 *
 * @typedef {object} Column
 * @property {number} index
 * @property {string} slug
 * @property {string} label
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} text In which backticks mark code. */
function prose(text) {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return [text];
  return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** @param {string} tier */
function tierLabel(tier) {
  return element("span", { className: `tier ${tier}` }, tier);
}

/**
 * @param {Column} column
 * @param {string} status
 * @param {HTMLElement} content On a narrow screen it shows the column's label, in place of a header.
 */
function cell(column, status, content) {
  content.dataset["label"] = column.label;
  return element("td", { className: status }, content);
}

/**
 * @param {string} feature
 * @param {Column[]} columns
 */
function featureRow(feature, columns) {
  const head = element("th", { colSpan: columns.length + 1 }, ...prose(feature));
  return element("tr", { className: "feature-row" }, head);
}

/**
 * @param {Match} match
 * @param {Column[]} columns
 * @param {boolean} isOpen
 * @param {() => void} onToggle
 */
function ruleRow({ rule, cases }, columns, isOpen, onToggle) {
  const toggle = element("button", { id: rule.anchor, ariaExpanded: String(isOpen), onclick: onToggle }, rule.id);
  const link = element("a", { href: `rules.html#${rule.anchor}`, ariaLabel: `Read ${rule.id}` }, "§");
  const head = element("th", { scope: "row" }, toggle, tierLabel(rule.level), link);
  if (cases.length < rule.cases.length) {
    head.append(element("span", { className: "narrowed" }, `showing ${cases.length} of ${rule.cases.length} cases`));
  }
  head.append(element("small", {}, ...prose(rule.text)));
  const cells = columns.map((column) => {
    const [status = "", words = "", title = ""] = rule.counts[column.index] ?? [];
    return cell(column, status, element("span", { title }, element("b", {}, words)));
  });
  return element("tr", { className: "rule-row" }, head, ...cells);
}

/**
 * @param {Case} each
 * @param {Column[]} columns
 */
function caseRow(each, columns) {
  const href = `cases/${each.slug}.html`;
  const head = element("th", { scope: "row" }, element("a", { href }, ...prose(each.title || each.id)));
  if (each.tier === "unreviewed") head.append(tierLabel(each.tier));
  const cells = columns.map((column) => {
    const status = each.statuses[column.index] ?? "";
    if (status === "missing" || status === "foreign") return cell(column, "missing", element("span", {}, "not run"));
    const words = each.known.includes(column.index) ? `known ${status}` : status;
    // Out of the tab order: the row's own link leads to the same page.
    return cell(column, status, element("a", { href: `${href}#on-${column.slug}`, tabIndex: -1 }, words));
  });
  const row = element("tr", { className: "case-row" }, head, ...cells);
  row.dataset["case"] = each.id;
  return row;
}
