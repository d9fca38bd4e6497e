// Which hooks of a chart are due. `deploy` acts on these decisions, and `diff` shows them.
import type { Hook, HookEvent, Release } from '@trivet/core/backend';
import type { InstanceRecord, RecordedRelease } from '../state/format.js';

export type ReleaseName = Pick<Release, 'id' | 'name' | 'namespace'>;

/** What happens to a release. */
export type Occurrence = 'install' | 'upgrade' | 'rollback' | 'delete';

/** As for Helm, the id does not count: a chart stays the same release when it moves within the composition. */
export const releaseKey = ({ namespace, name }: Pick<Release, 'name' | 'namespace'>): string => `${namespace}/${name}`;

export function occurrenceOf(isInstalled: boolean, goesBack: boolean): Occurrence {
  if (!isInstalled) return 'install';
  return goesBack ? 'rollback' : 'upgrade';
}

export const hooksFor = (hooks: readonly Hook[], event: HookEvent): Hook[] =>
  hooks.filter(({ events }) => events.includes(event));

/** The hooks as far as they are for these events. */
export function limitedTo(hooks: readonly Hook[], wanted: readonly HookEvent[]): Hook[] {
  const limited = hooks.map((hook) => ({ ...hook, events: hook.events.filter((event) => wanted.includes(event)) }));
  return limited.filter(({ events }) => events.length > 0);
}

/**
 * The releases that are to be uninstalled, by key, the latest first. One that is no longer `declared` may still have
 * objects that stay, if its chart has merely lost its hooks or got another name.
 */
export function dropped(
  { releases = {} }: Pick<InstanceRecord, 'releases'>,
  declared: ReadonlySet<string>,
  stays: (object: string) => boolean,
): [string, RecordedRelease][] {
  const undeclared = Object.entries(releases).filter(([key]) => !declared.has(key));
  const withDueHooks = (release: RecordedRelease): RecordedRelease =>
    release.objects.some(stays) ? { ...release, hooks: [] } : release;
  return undeclared.reverse().map(([key, release]) => [key, withDueHooks(release)]);
}
