// The least that a polyfill can be, in whichever shape of the API the test passes in.
/* exported install */

/** @param {{ owner: "document" | "navigator", strings: boolean, eventsOn: string, testing: boolean }} shape */
function install({ owner, strings, eventsOn, testing }) {
  const context = new EventTarget();
  const forms = () => [...document.forms].filter((form) => form.hasAttribute("toolname"));

  const list = () =>
    forms().map((form) => {
      const fields = [...form.querySelectorAll("input")].map(({ name }) => [name, { type: "string" }]);
      const schema = { type: "object", properties: Object.fromEntries(fields) };
      const [name, description] = [form.getAttribute("toolname"), form.getAttribute("tooldescription")];
      return { name, description, inputSchema: strings ? JSON.stringify(schema) : schema };
    });

  /** @type {(toolName: string, args: any) => Promise<string>} */
  const execute = async (toolName, args) => {
    if (typeof args !== (strings ? "string" : "object")) throw new TypeError("the other shape of arguments");
    const values = strings ? JSON.parse(args) : args;
    const form = forms().find((candidate) => candidate.getAttribute("toolname") === toolName);
    for (const input of form?.querySelectorAll("input") ?? []) input.value = values[input.name];
    (eventsOn === "window" ? window : context).dispatchEvent(Object.assign(new Event("toolactivated"), { toolName }));
    return "done";
  };

  Reflect.set(window[owner], "modelContext", context);
  if (testing) Reflect.set(navigator, "modelContextTesting", { listTools: list, executeTool: execute });
  else {
    /** @type {(tool: { name: string }, args: unknown) => Promise<string>} */
    const executeTool = (tool, args) => execute(tool.name, args);
    Object.assign(context, { getTools: async () => list(), executeTool });
  }
}
