import type { JsonSchema, Path } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { isProtected, PROTECT } from '@trivet/core/kubernetes';
import { OWN_CONDITION } from '../features.js';
import type { Condition, JsonObject } from '../protocol.js';
import { bounded, describeWaits, firstOf } from './brief.js';
import type { Existing } from './hydrate.js';
import { isPrecious, mayBeWantedBy } from './leftovers.js';
import type { Standing } from './resolve.js';
import type { Sequenced } from './sequence.js';

const MOST_LINES = 10;
const MOST_ITEMS = 100;

function describe({ member, verdict, existing }: Standing): string {
  if (member.state === 'blocked') return `${existing ? 'is held, and ' : ''}waits for ${describeWaits(member.waits)}`;
  if (member.declaration.role !== 'external')
    return verdict.state === 'failed' ? `failed: ${verdict.reason}` : verdict.reason;
  const { name, namespace } = member.manifest.metadata;
  return `${member.manifest.kind} ${[namespace, name].filter(Boolean).join('/')} ${verdict.reason}`;
}

const isBlocked = ({ member }: Standing): boolean => member.state === 'blocked';

function reasonFor(open: readonly Standing[]): string {
  if (open.some(({ verdict }) => verdict.state === 'failed')) return 'Failed';
  return open.some(isBlocked) ? 'Blocked' : 'Waiting';
}

/** Names what is no longer declared but stays, and says what it takes for each to go. */
function describeLeftovers(leftovers: readonly Existing[], isSettled: boolean): string[] {
  const line = (found: readonly Existing[], fate: string, advice = ''): string[] => {
    const names = firstOf(found, MOST_LINES, ({ object }) => `${object.kind} ${object.metadata.name}`);
    return names.length > 0 ? [`No longer declared, and ${fate}: ${names.join(', ')}${advice}`] : [];
  };
  const marked = leftovers.filter(({ object }) => isProtected(object));
  const holding = leftovers.filter((found) => isPrecious(found) && !marked.includes(found));
  const leaving = leftovers.filter((found) => !isPrecious(found));
  const inTheWay = ' (if that is in the way, delete it, or install with --delete-first)';
  return [
    ...(isSettled
      ? line(leaving, 'deleted once their users are')
      : line(leaving, 'held until the rest is ready', inTheWay)),
    ...line(holding, 'kept until you delete them'),
    ...line(marked, `protected until you remove the annotation ${PROTECT}`),
  ];
}

/** The composite's condition: failures first, then what waits, each cause before its effects. */
export function diagnose(
  standings: readonly Standing[],
  { kept, idleUsages }: Sequenced,
  ignoredFields: readonly Path[],
  mask: (text: string) => string,
): Condition {
  const open = standings.filter((standing) => standing.verdict.state !== 'ready' || isBlocked(standing));
  const failed = open.filter(({ verdict }) => verdict.state === 'failed');
  const ordered = [...failed, ...open.filter(({ verdict }) => verdict.state !== 'failed')];
  const lines = firstOf(ordered, MOST_LINES, (standing) =>
    bounded(mask(`${standing.member.id}: ${describe(standing)}`), 300),
  );

  if (idleUsages > 0) lines.push(`Usages that are not ready: ${idleUsages} (they need Crossplane's webhooks)`);
  const isSettled = open.length + idleUsages === 0;

  const mayBeWanted = mayBeWantedBy(standings);
  const undeclared = kept.filter((found) => !mayBeWanted(found));
  lines.push(...describeLeftovers(undeclared, isSettled).map(mask));
  if (ignoredFields.length > 0) {
    const fields = firstOf(ignoredFields, MOST_LINES, (path) => formatPath(path, 'spec'));
    lines.push(`Unknown to this version of the function, and ignored: ${fields.join(', ')}`);
  }
  const isReady = isSettled && kept.every(isPrecious);
  const reason = isReady ? 'Ready' : reasonFor(open);
  const words = lines.length > 0 ? { message: bounded(lines.join('; ')) } : {};
  return { type: OWN_CONDITION, status: isReady ? 'True' : 'False', reason, ...words };
}

/** `status.trivet`. The counts are exact; the lists stop at a hundred. */
export function structuredStatus(standings: readonly Standing[], mask: (text: string) => string): JsonObject {
  const emitted = standings.filter(({ wanted }) => wanted);
  const blocked = standings.filter(isBlocked);
  const item = (standing: Standing): JsonObject => {
    const { id, identity } = standing.member;
    const ready = standing.verdict.state === 'ready' && !isBlocked(standing);
    const reason = ready ? {} : { reason: bounded(mask(describe(standing)), 300) };
    return { id: mask(id), ...(identity && { kind: identity.kind, name: mask(identity.name) }), ready, ...reason };
  };
  return {
    emittedCount: emitted.length,
    blockedCount: blocked.length,
    emitted: emitted.slice(0, MOST_ITEMS).map(item),
    blocked: blocked.slice(0, MOST_ITEMS).map(item),
  };
}

export function structuredStatusSchema(): JsonSchema {
  const of = (type: string, ...names: string[]) => Object.fromEntries(names.map((name) => [name, { type }]));
  const list = (): JsonSchema => ({
    type: 'array',
    items: {
      type: 'object',
      properties: { ...of('string', 'id', 'kind', 'name', 'reason'), ...of('boolean', 'ready') },
    },
  });
  return {
    type: 'object',
    description: 'The resources that are emitted, and those that wait.',
    properties: { ...of('integer', 'emittedCount', 'blockedCount'), emitted: list(), blocked: list() },
  };
}
