// Lists forms, calls every field a string, fills and submits. It has no types, validation or events.
{
  const forms = () => [...document.querySelectorAll("form[toolname][tooldescription]")];
  const fields = (form) => [...form.elements].filter((field) => field.name && "required" in field);
  const property = (field) => [field.name, { type: "string", description: field.getAttribute("toolparamdescription") ?? undefined }];
  const describe = (form) => ({
    name: form.getAttribute("toolname"),
    description: form.getAttribute("tooldescription"),
    inputSchema: { type: "object", properties: Object.fromEntries(fields(form).map(property)), required: [...new Set(fields(form).filter((field) => field.required).map((field) => field.name))] },
  });
  const executeTool = (tool, input) => new Promise((resolve, reject) => {
    const form = forms().find((each) => each.getAttribute("toolname") === tool.name);
    const values = typeof input === "string" ? JSON.parse(input) : input;
    for (const field of fields(form)) if (field.name in values) field.value = values[field.name];
    const mark = (event) => { Object.assign(event, { agentInvoked: true, respondWith: resolve }); setTimeout(resolve, 0, null); };
    addEventListener("submit", mark, { capture: true, once: true });
    if (form.hasAttribute("toolautosubmit")) { form.requestSubmit(); reject(new Error("not submitted")); }
  });
  document.modelContext = Object.assign(new EventTarget(), { getTools: async () => forms().map(describe), executeTool });
}
