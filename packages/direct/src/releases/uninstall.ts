import { isContainer } from '../decide/removal.js';
import type { Removals, Remover } from '../engine/remove.js';
import { firstOf } from '../errors.js';
import type { HookOptions } from '../options.js';
import type { Session } from '../session.js';
import type { RecordedMember, RecordedRelease } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import { limitedTo } from './decide.js';
import { Hooks } from './hooks.js';

export interface Leaving {
  readonly releases: readonly (readonly [key: string, release: RecordedRelease])[];
  readonly members: readonly RecordedMember[];
}

/** Removes members, with the delete hooks of the releases around that, from the record alone. Forgets the releases. */
export async function uninstall(
  session: Session,
  store: RecordStore,
  remover: Remover,
  { releases, members }: Leaving,
  options: HookOptions,
): Promise<Removals> {
  const hooks = new Hooks(session, store, options);
  for (const [key, release] of releases) {
    if (hooks.due(release.hooks, 'pre-delete').length === 0) continue;
    await hooks.run(key, release.hooks, 'pre-delete');
    // A second attempt must not run them again: what they need may be gone by then.
    hooks.change(key, { hooks: limitedTo(release.hooks, ['post-delete']), isInstalled: false, digest: undefined });
    await store.save(session.client);
  }

  // A hook may need its Namespace, and the chart's CRDs.
  const hasLastHooks = releases.some(([, release]) => hooks.due(release.hooks, 'post-delete').length > 0);
  const goesLast = (member: RecordedMember): boolean => hasLastHooks && isContainer(member);
  await remover.remove(members.filter((member) => !goesLast(member)));

  for (const [key, release] of releases) {
    await hooks.run(key, release.hooks, 'post-delete');
    const { leftByHooks = [] } = hooks.recorded(key);
    if (leftByHooks.length > 0) {
      session.warn(
        `As with Helm, hooks whose policy does not delete them stay: ${firstOf(leftByHooks, 10)}.`,
        release.id,
      );
    }
    store.noteRelease(key, undefined);
  }
  return remover.remove(members.filter(goesLast));
}
