// A tool form of React controlled inputs. A page chooses them: <div id=app data-controls="text radio">.
// The state shows in <output id=state>, and the submit handler answers with the state that it sees.
import { createElement as h, Fragment, useState } from "react";
import { createRoot } from "react-dom/client";

/** @typedef {import("react").ChangeEvent<any>} Change */
/** @typedef {{ initial: unknown, render(name: string, value: any, set: (value: unknown) => void): import("react").ReactNode }} Control */

const CHOICES = ["a", "b", "c"];
const options = CHOICES.map((value) => h("option", { key: value }, value));

/** @type {(tag: string, type: string | undefined, initial: string, children?: import("react").ReactNode) => Control} */
const valued = (tag, type, initial, children) => ({
  initial,
  render: (name, value, set) =>
    h(tag, { type, name, value, onChange: (/** @type {Change} */ event) => set(event.target.value) }, children),
});

/** @type {Record<string, Control>} */
const CONTROLS = {
  text: valued("input", "text", ""),
  number: valued("input", "number", ""),
  range: valued("input", "range", "0"),
  date: valued("input", "date", ""),
  color: valued("input", "color", "#000000"),
  textarea: valued("textarea", undefined, ""),
  select: valued("select", undefined, "a", options),
  multiple: {
    initial: [],
    render(name, value, set) {
      const onChange = (/** @type {Change} */ { target }) => set([...target.selectedOptions].map((o) => o.value));
      return h("select", { name, value, multiple: true, onChange }, options);
    },
  },
  checkbox: {
    initial: false,
    render: (name, checked, set) =>
      h("input", {
        type: "checkbox",
        name,
        checked,
        onChange: (/** @type {Change} */ event) => set(event.target.checked),
      }),
  },
  radio: {
    initial: "a",
    render: (name, chosen, set) =>
      CHOICES.map((value) =>
        h("input", {
          key: value,
          id: value,
          type: "radio",
          name,
          value,
          checked: value === chosen,
          onChange: () => set(value),
        }),
      ),
  },
  checkboxes: {
    initial: [],
    render: (name, /** @type {string[]} */ chosen, set) =>
      CHOICES.map((value) => {
        const onChange = (/** @type {Change} */ { target }) =>
          set(target.checked ? [...chosen, value] : chosen.filter((other) => other !== value));
        return h("input", { key: value, type: "checkbox", name, value, checked: chosen.includes(value), onChange });
      }),
  },
};

/** @param {{ names: string[], manual: boolean }} props */
function App({ names, manual }) {
  const [state, setState] = useState(Object.fromEntries(names.map((name) => [name, CONTROLS[name].initial])));
  /** @param {import("react").SyntheticEvent} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const submit = /** @type {SubmitEvent & { agentInvoked?: boolean, respondWith(result: unknown): void }} */ (
      event.nativeEvent
    );
    if (submit.agentInvoked) submit.respondWith(Promise.resolve(state));
  };
  // React drops an attribute that it does not know if its value is `true`.
  const tool = { toolname: "t", tooldescription: "d", toolautosubmit: manual ? undefined : "" };
  const field = (/** @type {string} */ name) =>
    h(
      Fragment,
      { key: name },
      CONTROLS[name].render(name, state[name], (value) => setState({ ...state, [name]: value })),
    );
  return h(
    "form",
    { ...tool, onSubmit },
    names.map(field),
    h("button", null, "Go"),
    h("output", { id: "state" }, JSON.stringify(state)),
  );
}

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
createRoot(root).render(h(App, { names: root.dataset.controls?.split(" ") ?? [], manual: "manual" in root.dataset }));
