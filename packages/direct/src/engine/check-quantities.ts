import { type Path, TrivetError } from '@trivet/core';
import type { Member } from '@trivet/core/backend';
import { formatPath, valueAt } from '@trivet/core/data';
import { badQuantitiesIn } from '@trivet/core/kubernetes';
import { knownPartOf } from './known-part.js';

const startsWith = (path: Path, start: Path): boolean => start.every((key, index) => key === path[index]);

/** Refuses a value such as `12GB` by its field, in as much of a manifest as is known. */
export function checkQuantities(member: Member): void {
  if (member.state === 'excluded' || member.declaration.role !== 'resource') return;
  const manifest = knownPartOf(member);
  const paths = manifest ? badQuantitiesIn(manifest) : [];
  if (paths.length === 0) return;

  const problems = paths.map((path) => {
    const isSecret = member.sensitive.some((secret) => startsWith(path, secret));
    const value = isSecret ? '***' : JSON.stringify(valueAt(manifest, path));
    return `${formatPath(path)} is ${value}, which is not a quantity.`;
  });
  throw new TrivetError('invalid-value', problems.join('\n'), {
    fix: 'Write a number, with no suffix or one of m, k, M, G, T, Ki, Mi, Gi and Ti: 12Gi, 12G or 500m.',
    id: member.id,
    site: member.declaration.site,
  });
}
