import { firstOf } from '../errors.js';
import type { HookOptions } from '../options.js';
import type { Session } from '../session.js';
import type { RecordedRelease } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import { limitedTo } from './decide.js';
import { Hooks } from './hooks.js';

/** Runs the delete hooks of these releases around `remove`, from the record alone, and forgets the releases. */
export async function uninstall<Result>(
  session: Session,
  store: RecordStore,
  releases: readonly (readonly [key: string, release: RecordedRelease])[],
  options: HookOptions,
  remove: () => Promise<Result>,
): Promise<Result> {
  const hooks = new Hooks(session, store, options);
  for (const [key, release] of releases) {
    if (hooks.due(release.hooks, 'pre-delete').length === 0) continue;
    await hooks.run(key, release.hooks, 'pre-delete');
    // A second attempt must not run them again: what they need may be gone by then.
    hooks.change(key, { hooks: limitedTo(release.hooks, ['post-delete']), isInstalled: false, digest: undefined });
    await store.save(session.client);
  }

  const result = await remove();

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
  return result;
}
