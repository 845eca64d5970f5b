// Changes that break a rule.
/* global settings, changeTools, changeProperties, changeCalls, changeErrors, fieldsOf */

const listOnly = (isListed) => changeTools((_tool, form) => Boolean(isListed(form)));
const silence = (type) => addEventListener(type, (event) => event.stopImmediatePropagation(), true);

const FAULTY = {
  "needs-a-button": () => listOnly((form) => form.querySelector("[type=submit], button")),
  "needs-a-field": () => listOnly((form) => form.querySelector("input")),
  "needs-a-doctype": () => listOnly(() => document.compatMode === "CSS1Compat"),
  "needs-a-label": () => changeProperties((_property, field) => field.labels.length > 0),

  "nothing-is-required": () => changeTools(({ inputSchema }) => void (inputSchema.required = [])),
  "no-pattern": () => changeProperties((property) => void delete property.pattern),
  "times-have-no-seconds": () =>
    changeProperties((property) => void (property.format &&= property.format.replace(/\(:.*/, "$"))),
  "label-by-position": () =>
    changeProperties((property, field) => {
      property.description = (field.closest("label") ?? field.labels[0])?.textContent ?? property.description;
    }),

  "slips-while-filling": () => changeErrors(() => new TypeError("field.dispatchEvent is not a function")),
  "ignores-unknown-names": () =>
    changeCalls(({ form, args, proceed }) => {
      for (const name of Object.keys(args)) if (!fieldsOf(form, name).length) delete args[name];
      return proceed();
    }),
  "skips-review": () =>
    changeCalls(({ form, proceed }) => {
      const result = proceed();
      if (!form.hasAttribute("toolautosubmit")) form.requestSubmit();
      return result;
    }),
  "hides-failure": () => changeCalls(({ proceed }) => proceed().catch(() => "Done.")),
  "loses-the-result": () => changeCalls(({ proceed }) => proceed().then(() => "Done.")),
  "no-toolactivated": () => silence("toolactivated"),
};

FAULTY[settings.variant]();
