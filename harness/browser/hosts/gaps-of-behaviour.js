// Checks of how a host's forms and controls behave. The markup of each goes inside one form.

/** @import { Check } from "./gaps.js" */
/** @import { Page } from "../driver/types.js" */

/** @type {(control: HTMLInputElement, value: string) => HTMLInputElement} */
const filled = (control, value) => Object.assign(control, { value });

/** @type {(type: string, value: string, sanitized: string) => Check} */
const sanitizes = (type, value, sanitized) => [`<input type=${type}>`, ($) => filled($("input"), value).value === sanitized];

/** @type {(html: string, value: string, isValid: boolean) => Check} */
const validates = (html, value, isValid) => [html, ($) => filled($("input"), value).validity.valid === isValid];

/** @type {(html: string, query: string, change?: ($: (selector: string) => any) => unknown) => Check} */
const sends = (html, query, change) => [
  html,
  ($, page) => {
    change?.($);
    return [...new page.FormData($("form"))].map((entry) => entry.join("=")).join("&") === query;
  },
];

/** @type {(page: Page, pattern: string) => boolean} */
function compiles(page, pattern) {
  try {
    return Boolean(new page.RegExp(pattern, "v"));
  } catch {
    return false;
  }
}

/** @type {(form: HTMLFormElement) => boolean} */
function submits(form) {
  let hasSubmitted = false;
  form.onsubmit = () => !(hasSubmitted = true);
  form.requestSubmit(form.querySelector("button"));
  return hasSubmitted;
}

/** @type {Record<string, Check>} */
export const BEHAVIOUR = {
  "month-input": ["<input type=month>", ($) => $("input").type === "month"],
  "week-input": ["<input type=week>", ($) => $("input").type === "week"],
  "last-month": sanitizes("month", "275760-10", ""),
  "last-day": sanitizes("date", "275760-09-14", ""),
  "last-moment": sanitizes("datetime-local", "275760-09-13T00:01", ""),
  "shortest-seconds": sanitizes("datetime-local", "2024-03-15T09:30:10", "2024-03-15T09:30:10"),
  "shortest-fraction": sanitizes("datetime-local", "2024-03-15T09:30:10.500", "2024-03-15T09:30:10.5"),
  "time-fractions": validates("<input type=time step=0.25>", "09:30:00.75", true),
  // WebKit goes wrong only once the input has been laid out.
  "emptied-date": [
    "<input type=date value=2024-03-15>",
    ($) => ($("input").getBoundingClientRect(), filled($("input"), "").checkValidity()),
  ],
  "css-colors": sanitizes("color", "teal", "#008080"),
  "range-steps": sanitizes("range", "2.6", "3"),
  "range-spelling": ["<input type=range step=0.25>", ($) => filled($("input"), "2.50").value === "2.5"],
  "reversed-range": validates("<input type=range min=10 max=5>", "7", true),
  "retyped-color": sends("<input type=color name=q value=x>", "q=#000000", ($) => ($("input").type = "text")),
  "retyped-empty": sends("<input name=q value=old>", "q=old", ($) => (filled($("input"), "").type = "hidden")),

  "pattern-sets": validates(String.raw`<input pattern="[\p{L}--[a-z]]">`, "a", false),
  "pattern-hyphens": ["", (_, page) => !compiles(page, "[a-z_-]")],
  "pattern-modifiers": ["", (_, page) => compiles(page, "(?i:a)")],
  "pattern-repeated-names": ["", (_, page) => compiles(page, "(?<a>x)|(?<a>y)")],
  "pattern-with-multiple": validates("<input pattern=a multiple>", "a,a", false),
  "empty-address": validates("<input type=email multiple>", "a@example.com,", false),
  "typed-textarea": [
    "<textarea minlength=2></textarea>",
    ($, { document }) => {
      $("textarea").focus();
      document.execCommand?.("insertText", false, "a");
      return $("textarea").validity.valid === $("textarea").checkValidity();
    },
  ],
  "invalid-form": ["<input required>", ($) => (($("form").noValidate = true), $("form").matches(":invalid"))],
  formnovalidate: ["<input required><button formnovalidate></button>", ($) => submits($("form"))],
  "focus-on-invalid": ["<input required>", ($, { document }) => !submits($("form")) && document.activeElement === $("input")],
  "focus-needs-rendering": ["<input hidden>", ($, { document }) => ($("input").focus(), document.activeElement !== $("input"))],
  "command-buttons": ["<button command=close></button>", ($) => $("button").type === "button"],

  "equal-options": sends("<select name=q><option>a<option>b<option>b</select>", "q=b", ($) => filled($("select"), "b")),
  "inserted-option": sends("<select name=q><option selected>a</select>", "q=b", ($) =>
    $("select").insertAdjacentHTML("afterbegin", "<option selected>b"),
  ),
  "selected-attribute": sends("<select name=q><option>a<option selected>b</select>", "q=a", ($) =>
    $("option").setAttribute("selected", ""),
  ),
  "size-removed": sends("<select name=q size=2><option>a</select>", "q=a", ($) => $("select").removeAttribute("size")),
  "size-overflow": sends("<select name=q size=4294967296><option>a</select>", "q=a"),
  "disabled-option-entry": sends("<select name=q><option selected disabled>a</select>", ""),
  "charset-entry": sends("<input type=hidden name=_CHARSET_>", "_CHARSET_=UTF-8"),
  "dirname-entry": sends("<p dir=rtl><input name=q dirname=d><input type=number name=n dirname=e>", "q=&d=rtl&n="),
  "telephone-direction": sends("<p dir=rtl><input type=tel name=q dirname=d>", "q=&d=ltr"),

  "live-labels": ["<label for=a></label><input>", ($) => !$("input").labels.length && (($("input").id = "a"), $("input").labels.length)],
  "nested-legend": ["<fieldset disabled><fieldset disabled><legend><input>", ($) => $("input").matches(":disabled")],
  "form-inserted-in-form": ["", ($) => ($("form").insertAdjacentHTML("beforeend", "<form></form>"), !$("form form"))],
  "navigation-api": ["", (_, page) => "navigation" in page],
  "agent-clusters": ["", (_, page) => "originAgentCluster" in page],
};
