import { createInterface } from "node:readline";

/** @type {(tag: string, name: string) => string | undefined} */
const attribute = (tag, name) => tag.match(new RegExp(`\\s${name}=("[^"]*"|[^\\s>]+)`))?.[1].replaceAll('"', "");

/** @param {string} html A toy, to which every input is a string. Call your implementation here. */
function toolsOf(html) {
  return [...html.matchAll(/(<form.*?>)(.*?)<\/form>/gs)].flatMap(([, form, body]) => {
    const [name, description] = [attribute(form, "toolname"), attribute(form, "tooldescription")];
    const fields = (body.match(/<input.*?>/gs) ?? []).flatMap((input) => attribute(input, "name") ?? []);
    const properties = Object.fromEntries(fields.map((field) => [field, { type: "string" }]));
    return name && description ? { name, description, inputSchema: { type: "object", properties } } : [];
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, type, scenario } = JSON.parse(line);
  const reply =
    type === "hello"
      ? { protocol: 1, name: "minimal", version: "0.1.0", capabilities: ["tools"] }
      : { tools: toolsOf(scenario.html) };
  console.log(JSON.stringify({ id, ...reply }));
}
