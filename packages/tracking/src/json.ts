export type Scalar = string | number | boolean;
export type Json = Scalar | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

/** The way to a field, one key a step, so that keys may hold dots. */
export type Path = readonly (string | number)[];

/** Whether `value` is an object literal, and not a list or an instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Sets an own field, even one named `__proto__`. */
export function setField<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__') {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}

/** The field `key` of `value`, or `undefined` if it has none. Inherited properties are not fields. */
export const fieldOf = (value: unknown, key: string | number): unknown =>
  value !== undefined && value !== null && Object.hasOwn(value, key)
    ? (value as Record<string | number, unknown>)[key]
    : undefined;

/** The value at `path`, or `undefined` if a step is missing. */
export const valueAt = (root: unknown, path: Path): unknown => path.reduce(fieldOf, root);

/** The first place at which two JSON values differ. A field named `__proto__`, which validators drop, is passed over. */
export function firstDifference(a: unknown, b: unknown, path: Path = []): Path | undefined {
  const areLists = Array.isArray(a) && Array.isArray(b);
  if (!areLists && !(isPlainObject(a) && isPlainObject(b))) return a === b ? undefined : path;
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const step = areLists ? Number(key) : key;
    const found = key !== '__proto__' && firstDifference(fieldOf(a, key), fieldOf(b, key), [...path, step]);
    if (found) return found;
  }
  return undefined;
}

/** A path as it would be written in JavaScript, alone or after `root`: `spec.ports[0]`, `svc.data["a.b"]`. */
export function formatPath(path: Path, root = ''): string {
  let text = root;
  for (const key of path) {
    if (typeof key !== 'string' || !/^[A-Za-z_$][\w$]*$/.test(key)) text += `[${JSON.stringify(key)}]`;
    else text += text === '' ? key : `.${key}`;
  }
  return text;
}
