import type { Expr } from './expr.js';
import { currentRun, refuse } from './run.js';
import { describe } from './walk.js';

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
  currentRun()?.host?.willRefuse?.(expr, action);
  refuse(
    'pending-misuse',
    `${describe(expr)} is not known while the body runs, so it cannot be ${action}.`,
    FIXES[remedy],
  );
}
