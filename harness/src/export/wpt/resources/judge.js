// Holds an observation against what a case expects. It mirrors `Case::judge` of webmcp-conform.
/* exported judge */

/** @type {JsonSchema | undefined} */
let metaSchema;

const SCRIPT_ERRORS = ["TypeError", "RangeError", "ReferenceError"];

/**
 * A line for each assertion that does not hold.
 * @param {ExportedCase} exported
 * @param {Observation} observation
 * @returns {string[]}
 */
function judge({ fields = {}, expect = [], schema }, observation) {
  // Expected values are JSON in UTF-8, which has no `undefined` and no lone surrogate.
  const json = JSON.stringify(observation, (_key, value) => (typeof value === "string" ? value.toWellFormed() : value));
  /** @type {Observation} */
  const { tools, trace = [] } = JSON.parse(json);
  const seen = trace
    .filter(({ type }) => Object.hasOwn(fields, type))
    .filter((entry) => fields[entry.type].includes("on") || !repeatsOnWindow(entry, trace));
  const view = { ...toolsView(tools), trace: seen.map((entry) => project(entry, fields[entry.type])) };

  const failures = expect.flatMap(({ pointer, value, absent }) => {
    const [actual, cut] = [atPointer(view, pointer), pointer.lastIndexOf("/")];
    const parent = pointer.slice(0, cut);
    if (absent && atPointer(view, parent) === undefined) return [`${parent}: expected something, got nothing`];
    if (sameMeaning(pointer.slice(cut + 1), value, actual)) return [];
    return [`${pointer}: expected ${JSON.stringify(value) ?? "nothing"}, got ${JSON.stringify(actual) ?? "nothing"}`];
  });
  return schema ? [...failures, ...claimFailures(schema, view.tools)] : failures;
}

/** @param {Tool[]} tools */
function toolsView(tools) {
  /** @param {(tool: Tool & { inputSchema?: any }) => unknown} part */
  const byName = (part) => Object.fromEntries(tools.map((tool) => [tool.name, part(tool)]));
  return {
    names: inCodePointOrder(tools.map(({ name }) => name)),
    tools: byName(({ name, title, description = "", inputSchema = null }) => ({
      name,
      ...(title && { title }),
      description,
      inputSchema,
    })),
    parameters: byName(({ inputSchema }) =>
      inCodePointOrder(jsonType(inputSchema?.properties) === "object" ? Object.keys(inputSchema.properties) : []),
    ),
    required: byName(({ inputSchema }) =>
      inCodePointOrder(Array.isArray(inputSchema?.required) ? inputSchema.required : []),
    ),
  };
}

/**
 * The strings of a list. JavaScript's own order is by UTF-16 units, which differs for emoji.
 * @param {unknown[]} list
 */
function inCodePointOrder(list) {
  /** @param {string} text */
  const key = (text) => [...text].map((char) => char.codePointAt(0)?.toString(16).padStart(6, "0")).join("");
  return list
    .filter((item) => typeof item === "string")
    .sort((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
}

/**
 * @param {Entry} entry
 * @param {Entry[]} trace
 */
function repeatsOnWindow({ type, step, on }, trace) {
  if (type === "toolchange" || on !== "window") return false;
  return trace.some((other) => other.type === type && other.step === step && other.on === "modelContext");
}

/** @param {Entry} result */
function derivedFromResult({ outcome, value, error }) {
  let parsed = value;
  try {
    if (typeof value === "string") parsed = JSON.parse(value);
  } catch {
    // Text that is not JSON stands for itself.
  }
  return {
    settled: outcome !== "pending",
    ...(value !== undefined && { parsed }),
    ...(SCRIPT_ERRORS.some((name) => name === error) && { scriptError: error }),
  };
}

/**
 * @param {Entry} entry
 * @param {string[]} shown
 */
function project(entry, shown) {
  /** @type {Entry} */
  const all = {
    ...entry,
    ...(entry.type === "tools" && toolsView(/** @type {Tool[]} */ (entry.tools))),
    ...(entry.type === "result" && derivedFromResult(entry)),
  };
  return Object.fromEntries(["type", ...shown].filter((field) => field in all).map((field) => [field, all[field]]));
}

/**
 * Objects compare without order, and a list named `required` as a set that keeps its duplicates.
 * @param {string} key The name under which both values stand.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function sameMeaning(key, a, b) {
  if (key !== "required" || !Array.isArray(a) || !Array.isArray(b)) return sameJson(a, b, sameMeaning);
  const [left, right] = [a, b].map((names) => names.map((name) => JSON.stringify(name)).sort());
  return sameJson(left, right);
}

/**
 * @param {NonNullable<ExportedCase["schema"]>} claim
 * @param {Record<string, any>} tools
 */
function claimFailures({ tool, accepts, rejects, regex_formats }, tools) {
  if (!Object.hasOwn(tools, tool)) return [`there is no tool ${JSON.stringify(tool)}`];
  const { inputSchema } = tools[tool];
  const subject = `the schema ${JSON.stringify(inputSchema)}`;
  metaSchema ??= new JsonSchema(META_SCHEMAS);
  if (!metaSchema.accepts(inputSchema)) return [`${subject} is not valid JSON Schema 2020-12`];
  if (!accepts.length && !rejects.length) return [];
  try {
    const schema = new JsonSchema([regex_formats ? enforceRegexFormats(inputSchema) : inputSchema]);
    return [
      ...accepts.filter((args) => !schema.accepts(args)).map((args) => `${subject} rejects ${JSON.stringify(args)}`),
      ...rejects.filter((args) => schema.accepts(args)).map((args) => `${subject} accepts ${JSON.stringify(args)}`),
    ];
  } catch (error) {
    return [`${subject} does not compile: ${error}`];
  }
}

/** @param {any} inputSchema */
function enforceRegexFormats(inputSchema) {
  const schema = structuredClone(inputSchema);
  for (const property of Object.values(schema.properties ?? {})) {
    if (property.format?.startsWith("^")) property.pattern ??= property.format;
  }
  return schema;
}
