// Types, pointers and equality of JSON values.
/* exported jsonType, atPointer, sameJson */

/** @param {unknown} value */
const jsonType = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/**
 * What stands at a JSON pointer, or `undefined`.
 * @param {any} root
 * @param {string} pointer
 * @returns {any}
 */
function atPointer(root, pointer) {
  const [, ...keys] = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  /** @type {(value: any, key: string) => boolean} */
  const has = (value, key) => typeof value === "object" && Object.prototype.propertyIsEnumerable.call(value ?? {}, key);
  return keys.reduce((value, key) => (has(value, key) ? value[key] : undefined), root);
}

/**
 * @param {any} a
 * @param {any} b
 * @param {(key: string, a: unknown, b: unknown) => boolean} sameMember
 * @returns {boolean}
 */
function sameJson(a, b, sameMember = (_key, left, right) => sameJson(left, right)) {
  if (jsonType(a) !== jsonType(b) || a === null || typeof a !== "object") return a === b;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && sameMember(key, a[key], b[key]))
  );
}
