/** A process-wide value, so that two installed copies of a package use the same one. */
export function singleton<Value>(name: string, create: () => Value): Value {
  const registry = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`trivet.${name}`);
  registry[key] ??= create();
  return registry[key] as Value;
}
