// Changes that no document forbids, or on which the documents conflict.
/* global settings, attributeOf, changeTools, changeProperties, changeCalls, changeErrors, fieldsOf, refusal */

const isUnseen = (field) => field.closest("[hidden], [inert]") !== null;

const LEGAL = {
  "name-as-description": () => changeProperties((property, _field, name) => void (property.description ??= name)),

  "title-from-title": () => changeTools((tool, form) => void (tool.title ||= (form && attributeOf(form, "title")) ?? "")),

  "anchored-pattern": () =>
    changeProperties((property, field) => {
      if (property.pattern === undefined) return;
      if (field.type === "number") delete property.pattern;
      else property.pattern = `^(?:${property.pattern})?$`;
    }),

  "regex-in-pattern": () =>
    changeProperties((property) => {
      if (!property.format?.startsWith("^")) return;
      property.pattern = property.format.replace("a-zA-Z", "a-fA-F");
      delete property.format;
    }),

  "more-limits": () =>
    changeProperties((property, field) => {
      if (property.type !== "string") return;
      if (field.maxLength >= 0) property.maxLength = field.maxLength;
      if (field.type === "email" || field.type === "url") property.format = field.type === "url" ? "uri" : "email";
    }),

  "enum-alone": () => changeProperties((property) => void delete (property.items ?? property).anyOf),

  "unseen-fields-left-out"() {
    changeProperties((_property, field) => !isUnseen(field));
    changeCalls(({ form, args, proceed }) => {
      if (Object.keys(args).some((name) => fieldsOf(form, name).some(isUnseen))) throw refusal();
      return proceed();
    });
  },

  "results-as-json"() {
    const { respondWith } = SubmitEvent.prototype;
    const quote = (value) => (typeof value === "string" ? JSON.stringify(value) : value);
    SubmitEvent.prototype.respondWith = function (response) {
      return respondWith.call(this, Promise.resolve(response).then(quote));
    };
  },

  "data-errors": () => changeErrors(() => refusal("DataError")),

  "required-arguments": () =>
    changeCalls(({ tool, args, proceed }) => {
      if (tool.inputSchema?.required.some((name) => !(name in args))) throw refusal();
      return proceed();
    }),

  "range-never-adjusts": () =>
    changeCalls(({ form, args, proceed }) => {
      for (const [name, value] of Object.entries(args)) {
        const copy = fieldsOf(form, name).find(({ type }) => type === "range")?.cloneNode();
        if (copy && Object.assign(copy, { value }).valueAsNumber !== Number(value)) throw refusal();
      }
      return proceed();
    }),

  "focus-each-field": () => addEventListener("input", ({ isTrusted, target }) => isTrusted || target.focus(), true),

  "activated-first-on-both-targets"() {
    let announced = false;
    const announce = (toolName) => {
      const event = () => Object.assign(new Event("toolactivated"), { toolName, isOwn: true });
      if (!announced) for (const target of [document.modelContext, window]) target.dispatchEvent(event());
      announced = true;
    };
    changeCalls(({ tool, proceed }) => {
      const early = () => announce(tool.name);
      announced = false;
      addEventListener("submit", early, true);
      const result = proceed();
      removeEventListener("submit", early, true);
      return result;
    });
    addEventListener("toolactivated", (event) => {
      if (event.isOwn) return;
      event.stopImmediatePropagation();
      announce(event.toolName);
    });
  },
};

for (const name of settings.variants) LEGAL[name]();
