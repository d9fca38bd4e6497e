// What someone should know of converted objects before they deploy them.
import { valueAt } from '@trivet/core/data';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { describe, type Original } from '../read.js';
import { factoryOf } from './factories.js';
import { hookOf } from './helm.js';
import type { Item } from './item.js';

const MOST_NAMED = 8;

function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > MOST_NAMED ? ` and ${distinct.length - MOST_NAMED} more` : '';
  return distinct.slice(0, MOST_NAMED).join(', ') + more;
}

const isCustom = ({ object }: Item): boolean => !isBuiltIn(object.apiVersion) && !factoryOf(object);
const isOwned = ({ object }: Item): boolean => valueAt(object, ['metadata', 'ownerReferences', 0]) !== undefined;

export function notesOn(items: readonly Item[], undoHooks: readonly Original[]): string[] {
  const notes: string[] = [];
  const leftOut = listed(undoHooks.map(describe));
  if (leftOut)
    notes.push(`Helm hooks for a delete or a rollback are left out, as a deploy would run them: ${leftOut}.`);

  const kinds = listed(items.filter(isCustom).map(({ object }) => object.kind));
  if (kinds) notes.push(`These kinds stay a plain resource: ${kinds}. "trivet import" makes factories of their CRDs.`);

  const hooks = listed(items.filter(hookOf).map(({ id }) => id));
  if (hooks) {
    const advice = 'Remove the tests, and order the others with dependsOn.';
    notes.push(`Helm hooks are now ordinary resources, which every deploy applies: ${hooks}. ${advice}`);
  }
  const owned = listed(items.filter(isOwned).map(({ id }) => id));
  if (owned) notes.push(`These have an owner, whose controller probably makes them: ${owned}. If so, remove them.`);
  return notes;
}
