// A validator for JSON Schema 2020-12, since WPT has none and takes no dependencies. `format` is an
// annotation. A `$dynamicRef` is taken to mean the outermost schema that has its anchor.
/* exported JsonSchema */

/** Keywords that look at the value alone, by the type of value that they apply to. */
const ASSERTIONS = /** @type {Record<string, Record<string, (value: any, limit: any) => boolean>>} */ ({
  any: {
    type: (value, types) =>
      [types].flat().some((type) => type === jsonType(value) || (type === "integer" && Number.isInteger(value))),
    const: (value, only) => sameJson(value, only),
    enum: (value, /** @type {unknown[]} */ choices) => choices.some((choice) => sameJson(value, choice)),
  },
  number: {
    minimum: (value, limit) => value >= limit,
    maximum: (value, limit) => value <= limit,
    exclusiveMinimum: (value, limit) => value > limit,
    exclusiveMaximum: (value, limit) => value < limit,
    multipleOf: isMultiple,
  },
  string: {
    minLength: (value, limit) => [...value].length >= limit,
    maxLength: (value, limit) => [...value].length <= limit,
    pattern: (value, pattern) => compilePattern(pattern).test(value),
  },
  array: {
    minItems: (value, limit) => value.length >= limit,
    maxItems: (value, limit) => value.length <= limit,
    uniqueItems: (/** @type {unknown[]} */ items, unique) =>
      !unique || items.every((item, index) => items.findIndex((other) => sameJson(item, other)) === index),
  },
  object: {
    minProperties: (value, limit) => Object.keys(value).length >= limit,
    maxProperties: (value, limit) => Object.keys(value).length <= limit,
    required: (value, /** @type {string[]} */ names) => names.every((name) => Object.hasOwn(value, name)),
    dependentRequired: (value, dependents) =>
      Object.keys(dependents).every(
        (name) => !Object.hasOwn(value, name) || ASSERTIONS.object.required(value, dependents[name]),
      ),
  },
});

/** Keywords that hold a schema or a list of them, and those that hold one for each name. */
const SUBSCHEMAS = `allOf anyOf oneOf not if then else prefixItems items contains unevaluatedItems
  additionalProperties propertyNames unevaluatedProperties`.split(/\s+/);
const NAMED_SUBSCHEMAS = ["$defs", "definitions", "properties", "patternProperties", "dependentSchemas"];

/**
 * Divides the numbers as they are written, because in binary 0.3 is no multiple of 0.1.
 * @param {number} value
 * @param {number} step
 */
function isMultiple(value, step) {
  const decimals = [value, step].map((number) => {
    const [, whole, fraction, exponent] = /^(-?\d)\.?(\d*)e(.*)$/.exec(number.toExponential()) ?? [];
    return { digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
  });
  const least = Math.min(...decimals.map(({ power }) => power));
  const [dividend, divisor] = decimals.map(({ digits, power }) => digits * 10n ** BigInt(power - least));
  return dividend % divisor === 0n;
}

/**
 * JSON Schema asks for the flag `u`, but a form's pattern is written for `v`.
 * @param {string} pattern
 */
function compilePattern(pattern) {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern, "v");
  }
}

class JsonSchema {
  /** Each schema that has an `$id` or an anchor, by URL. */
  #named = new Map();
  /** The outermost schema with each `$dynamicAnchor`. */
  #dynamic = new Map();
  /** The base URL of each subschema. */
  #bases = new Map();
  /** What the `$ref` of each subschema stands for. */
  #targets = new Map();
  #root;

  /**
   * Throws for a broken pattern or reference, whether or not a value would ever meet it.
   * @param {any[]} documents The schema, then those that it refers to.
   */
  constructor(documents) {
    this.#root = documents[0];
    const base = "json-schema:///";
    this.#named.set(base, this.#root);
    for (const schema of documents) this.#index(schema, base);
    for (const schema of this.#bases.keys())
      if ("$ref" in schema) this.#targets.set(schema, this.#resolve(schema, schema.$ref));
  }

  /** @param {unknown} value */
  accepts = (value) => Boolean(this.#evaluate(this.#root, value));

  /**
   * @param {any} schema
   * @param {string} base
   */
  #index(schema, base) {
    if (jsonType(schema) !== "object") return;
    if (schema.$id) this.#named.set((base = new URL(schema.$id, base).href.split("#")[0]), schema);
    this.#bases.set(schema, base);
    for (const anchor of [schema.$anchor, schema.$dynamicAnchor])
      if (anchor) this.#named.set(`${base}#${anchor}`, schema);
    if (schema.$dynamicAnchor && !this.#dynamic.has(`#${schema.$dynamicAnchor}`))
      this.#dynamic.set(`#${schema.$dynamicAnchor}`, schema);
    for (const pattern of [schema.pattern ?? "", ...Object.keys(schema.patternProperties ?? {})])
      compilePattern(pattern);
    const named = NAMED_SUBSCHEMAS.flatMap((keyword) => Object.values(schema[keyword] ?? {}));
    for (const child of [...SUBSCHEMAS.flatMap((keyword) => schema[keyword]), ...named]) this.#index(child, base);
  }

  /**
   * @param {object} from
   * @param {string} reference
   */
  #resolve(from, reference) {
    const url = new URL(reference, this.#bases.get(from) ?? this.#bases.get(this.#root)).href;
    const [address, fragment = ""] = url.split("#");
    const isPointer = fragment === "" || fragment.startsWith("/");
    const found = isPointer ? atPointer(this.#named.get(address), decodeURIComponent(fragment)) : this.#named.get(url);
    if (found === undefined) throw new ReferenceError(`nothing stands at ${reference}`);
    return found;
  }

  /**
   * The keys of the value's members that the schema evaluated, or null if it rejects the value.
   * @param {any} schema
   * @param {any} value
   * @returns {Set<string> | null}
   */
  #evaluate(schema, value) {
    if (typeof schema === "boolean") return schema ? new Set() : null;
    const type = jsonType(value);
    for (const assertions of [ASSERTIONS.any, ASSERTIONS[type]]) {
      for (const keyword in assertions)
        if (keyword in schema && !assertions[keyword](value, schema[keyword])) return null;
    }

    /** @type {Set<string>} */
    const evaluated = new Set();
    const holds =
      this.#wholeHolds(schema, value, evaluated) &&
      (type !== "array" || this.#itemsHold(schema, value, evaluated)) &&
      (type !== "object" || this.#propertiesHold(schema, value, evaluated));
    return holds ? evaluated : null;
  }

  /** @type {(schema: any, value: any, evaluated: Set<string>) => boolean} */
  #wholeHolds = (schema, value, evaluated) => {
    /** @param {unknown} subschema */
    const holds = (subschema = true) => {
      const keys = this.#evaluate(subschema, value);
      keys?.forEach((key) => evaluated.add(key));
      return Boolean(keys);
    };
    /** @param {unknown[]} subschemas */
    const count = (subschemas = [true]) => subschemas.filter((subschema) => holds(subschema)).length;
    const { $ref, $dynamicRef, allOf = [], dependentSchemas = {} } = schema;
    const present =
      jsonType(value) === "object" ? Object.keys(dependentSchemas).filter((name) => Object.hasOwn(value, name)) : [];
    return (
      ($ref === undefined || holds(this.#targets.get(schema) ?? this.#resolve(schema, $ref))) &&
      ($dynamicRef === undefined || holds(this.#dynamic.get($dynamicRef) ?? this.#resolve(schema, $dynamicRef))) &&
      count(allOf) === allOf.length &&
      count(schema.anyOf) > 0 &&
      count(schema.oneOf) === 1 &&
      !this.#evaluate(schema.not ?? false, value) &&
      (schema.if === undefined || holds(holds(schema.if) ? schema.then : schema.else)) &&
      present.every((name) => holds(dependentSchemas[name]))
    );
  };

  /** @type {(schema: any, items: unknown[], evaluated: Set<string>) => boolean} */
  #itemsHold = (schema, items, evaluated) => {
    const { prefixItems = [], contains, minContains = 1, maxContains = Infinity } = schema;
    const keys = Object.keys(items);
    if (contains !== undefined) {
      const found = keys.filter((key) => this.#memberHolds(contains, items, key, evaluated)).length;
      if (found < minContains || found > maxContains) return false;
    }
    return keys.every((key) => {
      const leftOver = evaluated.has(key) ? undefined : schema.unevaluatedItems;
      return this.#memberHolds(prefixItems[key] ?? schema.items ?? leftOver, items, key, evaluated);
    });
  };

  /** @type {(schema: any, object: object, evaluated: Set<string>) => boolean} */
  #propertiesHold = (schema, object, evaluated) =>
    Object.keys(object).every((key) => {
      const { properties = {}, patternProperties = {}, propertyNames = true } = schema;
      const patterns = Object.keys(patternProperties).filter((pattern) => compilePattern(pattern).test(key));
      const subschemas = patterns.map((pattern) => patternProperties[pattern]);
      if (Object.hasOwn(properties, key)) subschemas.push(properties[key]);
      const leftOver = evaluated.has(key) ? undefined : schema.unevaluatedProperties;
      if (!subschemas.length) subschemas.push(schema.additionalProperties ?? leftOver);
      return (
        this.#evaluate(propertyNames, key) &&
        subschemas.every((each) => this.#memberHolds(each, object, key, evaluated))
      );
    });

  /** @type {(schema: unknown, value: any, key: string, evaluated: Set<string>) => boolean} */
  #memberHolds = (schema, value, key, evaluated) =>
    schema === undefined || Boolean(this.#evaluate(schema, value[key]) && evaluated.add(key));
}
