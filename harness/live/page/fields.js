// A form's parameters: their controls, their values, and values that they would accept.

import { read, stateOf } from "../../browser/driver/dom.js";

/** @typedef {HTMLInputElement} Control An input, or a select or textarea used as one. */

/** A page's own validation often asks more than its markup does. These pair a field's purpose with a value. */
const SHAPES = [
  [/mail/i, /@/],
  [/\btel\b|phone/i, /^\d{10}$/],
  [/url|website/i, /^https:/],
  [/date\b/i, /^\d+-\d+-\d+$/],
  [/numeric|decimal/i, /^\d$/],
  [/textarea/, / /],
];

/** @type {(form: HTMLFormElement, parameter: string) => Control[]} */
export const controlsOf = (form, parameter) =>
  [...read(form, "elements")].filter(
    (control) => control.matches("input:not([type=hidden]),select,textarea") && control.name.trim() === parameter,
  );

/** @param {Control} control */
const isChoice = (control) => control.type === "checkbox" || control.type === "radio";

/**
 * A parameter's value, in the shape that an agent sends.
 * @param {Control[]} controls
 * @param {(control: Control) => unknown} state
 */
export function valueOf(controls, state = stateOf) {
  const [first] = controls;
  if (!isChoice(first) || (first.type === "checkbox" && controls.length === 1)) return state(first);
  const chosen = controls.filter(state).map((control) => control.value);
  return first.type === "radio" ? (chosen[0] ?? null) : chosen;
}

/**
 * The value that React holds for a controlled input, which is what its handlers see.
 * @param {Control[]} controls
 */
export function reactValueOf(controls) {
  /** @param {Control} control */
  const state = (control) => {
    const props = Object.entries(control).find(([key]) => key.startsWith("__reactProps$"))?.[1];
    return props?.[isChoice(control) ? "checked" : "value"];
  };
  return controls.every((control) => state(control) != null) ? valueOf(controls, state) : undefined;
}

/**
 * The first candidate that the controls accept, and if possible one that changes them.
 * @param {Control[]} controls
 * @param {unknown[]} candidates
 */
export function choose(controls, candidates) {
  const [first] = controls;
  const isFree = !isChoice(first) && first.localName !== "select";
  // The schema has no limits for dates, and the author's own example may fit where nothing else does.
  const own = isFree ? [first.min, first.max, first.placeholder, first.value].filter(Boolean) : [];
  const typed = typeof candidates[0] === "number" ? own.map(Number) : own;
  const accepted = [...candidates, ...typed].filter((candidate) => accepts(controls, candidate));
  const now = String(valueOf(controls));
  const changing = accepted.filter((candidate) => String(candidate) !== now && candidate !== "");
  const purpose = [first.type, first.name, first.autocomplete, first.inputMode].join(" ");
  const shape = SHAPES.find(([sign]) => sign.test(purpose))?.[1];
  return changing.find((candidate) => shape?.test(String(candidate))) ?? changing[0] ?? accepted[0];
}

/**
 * @param {Control[]} controls
 * @param {unknown} candidate
 */
function accepts(controls, candidate) {
  const [first] = controls;
  const choices = isChoice(first) ? controls : [...first.querySelectorAll("option")];
  if (choices.some((choice) => choice.matches(":disabled") && [candidate].flat().includes(choice.value))) return false;
  if (isChoice(first) || Array.isArray(candidate)) return candidate !== false || !first.required;
  // On a copy, so that the page hears nothing.
  const copy = /** @type {Control} */ (first.cloneNode(true));
  const text = (copy.value = String(candidate));
  const fitsLength = !(text.length < first.minLength) && !(first.maxLength >= 0 && text.length > first.maxLength);
  return copy.value === text && copy.validity.valid && fitsLength;
}
