import { createInterface } from "node:readline";

/** @param {string} html A toy, which reads only quoted attributes. Call your implementation here. */
function toolsOf(html) {
  const forms = html.matchAll(/<form toolname="(.+?)" tooldescription="(.+?)"(.*?)<\/form>/gs);
  return [...forms].map(([, name, description, body]) => {
    const fields = [...body.matchAll(/<input name="(.+?)"/g)].map(([, field]) => [field, { type: "string" }]);
    return { name, description, inputSchema: { type: "object", properties: Object.fromEntries(fields) } };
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
