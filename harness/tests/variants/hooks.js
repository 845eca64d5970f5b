// The places where a variant can change the polyfill from outside.
/* global installPolyfill */
/* exported attributeOf, changeTools, changeProperties, changeCalls, changeErrors, fieldsOf, refusal */

installPolyfill();

// A form's controls may hide its members.
const attributeOf = (form, name) => Element.prototype.getAttribute.call(form, name);

function formOf({ name }) {
  const forms = document.querySelectorAll("form[toolname]");
  return [...forms].find((form) => attributeOf(form, "toolname") === name);
}

function fieldsOf(form, name) {
  const fields = form ? Reflect.get(HTMLFormElement.prototype, "elements", form) : [];
  return [...fields].filter((field) => field.name === name);
}

const refusal = (name = "UnknownError") => new DOMException("The call was refused.", name);

/** `change(tool, form)` edits a listed tool, or returns false to leave it out. */
function changeTools(change) {
  const { getTools } = ModelContext.prototype;
  ModelContext.prototype.getTools = async function (options) {
    return (await getTools.call(this, options)).filter((tool) => change(tool, formOf(tool)) !== false);
  };
}

/** `change(property, field, name)` edits a property, or returns false to leave it out. */
function changeProperties(change) {
  changeTools(({ inputSchema }, form) => {
    for (const [name, property] of Object.entries(inputSchema?.properties ?? {})) {
      const [field] = fieldsOf(form, name);
      if (field && change(property, field, name) === false) delete inputSchema.properties[name];
    }
  });
}

/** `change({ tool, form, args, proceed })` stands in for a call, which `proceed()` makes with `args`. */
function changeCalls(change) {
  const { executeTool } = ModelContext.prototype;
  ModelContext.prototype.executeTool = async function (tool, json, options) {
    const args = typeof json === "string" ? JSON.parse(json) : null;
    if (args?.constructor !== Object) return executeTool.call(this, tool, json, options);
    const proceed = () => executeTool.call(this, tool, JSON.stringify(args), options);
    return change({ tool, form: formOf(tool), args, proceed });
  };
}

/** `change()` gives the error of each call that fails, unless the agent aborted it. */
function changeErrors(change) {
  changeCalls(({ proceed }) => proceed().catch((error) => Promise.reject(error?.name === "UnknownError" ? change() : error)));
}
