import type { Expr } from './expr.js';
import { refuse } from './run.js';
import { describe, find } from './walk.js';

const FIXES = {
  compute: 'Compute it in derive(value, (v) => …), which gets the plain value once it is there.',
  branch: 'Use when(value, () => …) for resources, or derive(value, (v) => (v ? a : b)) for a value.',
  fallback: 'Use orElse(value, fallback).',
  iterate: 'Use each(id, list, (item) => …) for resources, or derive(list, (items) => …) for a value.',
  serialise: 'Use derive(value, JSON.stringify).',
  write: 'Change a resource with edit(handle, (draft) => { … }).',
} as const;

export type Remedy = keyof typeof FIXES;

/** Refuses to treat a Pending as a plain value. `action` completes the sentence "it cannot be …". */
export function misuse(expr: Expr, action: string, remedy: Remedy): never {
  const read = find(expr, (node) => node.kind === 'read');
  const isDerived = find(expr, (node) => node.kind === 'call' && node.name === 'derived');
  const isSpec = !read && !isDerived && find(expr, (node) => node.kind === 'variable' && node.name === 'instance');
  if (isSpec) {
    refuse(
      'untraceable',
      `${describe(expr).replace(/^instance\./, '')} is not known when the definition is emitted, so it cannot be ${action} here.`,
      'docs/typescript.md lists what compiles. Operators on the spec need the file to be loaded by the command line or by emitFile.',
    );
  }
  refuse(
    'pending-misuse',
    `${describe(expr)} is not known while the body runs, so it cannot be ${action}.`,
    FIXES[remedy],
  );
}
