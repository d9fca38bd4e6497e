import { type JsonObject, type Path, valueAt } from '@trivet/tracking';
import { type Hook, stageOf } from '../release.js';
import type { BlockedMember, Member, ResolvedMember } from './types.js';

/** Those of `paths` that are in a hook's manifest, from there on. One that leads to the hook stands for all of it. */
function pathsInHook(paths: readonly Path[], index: number): Path[] {
  const start = ['hooks', index, 'manifest'];
  const isAlong = (path: Path): boolean => path.slice(0, start.length).every((step, at) => step === start[at]);
  return paths.filter(isAlong).map((path) => path.slice(start.length));
}

/** The hooks that the start of a chart's release holds, as if each were a resource. Any other member has none. */
export function hookMembersOf(member: Member): (ResolvedMember | BlockedMember)[] {
  if (member.state === 'excluded' || stageOf(member.declaration)?.stage !== 'start') return [];
  const input = member.state === 'resolved' ? member.input : member.preview;
  const hooks = (valueAt(input, ['hooks']) ?? []) as readonly Hook[];
  return hooks.map(({ id, manifest }, index) => {
    const sensitive = pathsInHook(member.sensitive, index);
    if (member.state === 'resolved') return { ...member, id, manifest, input: undefined, sensitive };
    return { ...member, id, preview: manifest as JsonObject, unknown: pathsInHook(member.unknown, index), sensitive };
  });
}
