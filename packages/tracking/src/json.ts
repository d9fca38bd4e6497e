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
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Sets an own field, even one named `__proto__`. */
export function setField<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__') {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}

/** The value at `path`, or `undefined` if a step is missing. Inherited properties are not fields. */
export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const key of path) {
    if (value === undefined || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string | number, unknown>)[key];
  }
  return value;
}

/** A path as it would be written in JavaScript: `spec.ports[0]`, `data["a.b"]`. */
export function formatPath(path: Path): string {
  const step = (key: string | number, index: number): string => {
    if (typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key)) return index === 0 ? key : `.${key}`;
    return `[${JSON.stringify(key)}]`;
  };
  return path.map(step).join('');
}
