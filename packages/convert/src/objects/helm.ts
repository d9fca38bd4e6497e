// What a chart's annotations ask of Helm.
import type { Original } from '../read.js';

export const isKept = ({ object }: Original): boolean =>
  object.metadata.annotations?.['helm.sh/resource-policy'] === 'keep';

/** Such as `pre-install,pre-upgrade`. */
export const hookOf = ({ object }: Original): string | undefined => object.metadata.annotations?.['helm.sh/hook'];

/** A hook that runs only on a delete or a rollback. As a resource it would run on a deploy, and may uninstall things. */
export function isUndoHook(original: Original): boolean {
  const events = String(hookOf(original)).split(',');
  return events.every((event) => /^(pre|post)-(delete|rollback)$/.test(event.trim()));
}
