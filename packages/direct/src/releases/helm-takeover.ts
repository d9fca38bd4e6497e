// `helm uninstall` deletes all that a release's stored manifest lists, whatever the objects say of their owner by then.
// So what an instance has adopted is taken out of that list, in every revision, since Helm can roll back to any.
import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import { load } from 'js-yaml';
import { helmReleaseOf } from '../decide/refusals.js';
import { bullets, messageOf } from '../errors.js';
import { describe, keyOf } from '../identity.js';
import type { Session } from '../session.js';
import { releaseKey } from './decide.js';
import {
  type HelmName,
  type HelmRevision,
  helmRevisionsOf,
  helmSelector,
  revisionIn,
  withRevision,
} from './helm-storage.js';

/** Whether the instance has the object with this identity. */
type IsOurs = (identity: string) => boolean;

interface Listed {
  readonly text: string;
  readonly object: ObjectRef;
}

function releasesOf(adopted: readonly KubeObject[]): HelmName[] {
  const releases = adopted.flatMap((live) => {
    const name = helmReleaseOf(live);
    const namespace = live.metadata.annotations?.['meta.helm.sh/release-namespace'];
    return name && namespace ? { name, namespace } : [];
  });
  return [...new Map(releases.map((release) => [releaseKey(release), release])).values()];
}

/** The objects of a revision that the instance does not have. */
async function othersIn(
  session: Session,
  release: HelmName,
  revision: HelmRevision,
  isOurs: IsOurs,
): Promise<Listed[]> {
  const others: Listed[] = [];
  for (const text of (revision.manifest ?? '').split(/^(?=---$)/m)) {
    const isEmpty = !/^\s*[^-#\s]/m.test(text);
    const listed = isEmpty ? undefined : (load(text, { json: true }) as KubeObject);
    if (!listed?.metadata) continue;
    const served = await session.client.resource(listed);
    const namespace = served?.namespaced === false ? undefined : listed.metadata.namespace || release.namespace;
    const object = { ...refOf(listed), namespace };
    if (!isOurs(keyOf(object))) others.push({ text, object });
  }
  return others;
}

function warnOfRest(session: Session, { name }: HelmName, rest: readonly Listed[]): void {
  if (rest.length === 0) return;
  const lines = rest.map(({ object }) => describe(object));
  session.warn(
    `The Helm release ${name} has objects that the composition lacks. They stay Helm's:${bullets(lines, 50)}`,
  );
}

const latestOf = (revisions: readonly HelmRevision[]): HelmRevision | undefined =>
  revisions.toSorted((a, b) => a.version - b.version).at(-1);

/** Warns of the objects that adopting these would leave to Helm. It writes nothing. */
export async function previewTakeover(session: Session, adopted: readonly KubeObject[], isOurs: IsOurs): Promise<void> {
  for (const release of releasesOf(adopted)) {
    const latest = latestOf((await helmRevisionsOf(session, release)).map(revisionIn));
    if (latest) warnOfRest(session, release, await othersIn(session, release, latest, isOurs));
  }
}

/** Leaves the release with only the objects that the instance lacks, and without hooks, which would act on the rest too. */
async function shrink(session: Session, release: HelmName, isOurs: IsOurs): Promise<void> {
  const secrets = await helmRevisionsOf(session, release);
  if (secrets.length === 0) throw new Error('its Secrets were not found');
  const revisions = secrets.map(revisionIn);
  for (const [index, secret] of secrets.entries()) {
    const revision = revisions[index] as HelmRevision;
    const others = await othersIn(session, release, revision, isOurs);
    if (revision === latestOf(revisions)) warnOfRest(session, release, others);
    const manifest = others.map(({ text }) => text).join('');
    await session.client.update(withRevision(secret, { ...revision, manifest, hooks: [] }));
  }
}

/** `adopted` are the objects as they were found. */
export async function takeOverFromHelm(
  session: Session,
  adopted: readonly KubeObject[],
  isOurs: IsOurs,
): Promise<void> {
  for (const release of releasesOf(adopted)) {
    const { name, namespace } = release;
    try {
      await shrink(session, release, isOurs);
      const command = `helm uninstall ${name} -n ${namespace}`;
      session.warn(`The Helm release ${name} no longer lists what was adopted, so "${command}" leaves that alone.`);
    } catch (error) {
      session.signal.throwIfAborted();
      const command = `kubectl delete secret,configmap -n ${namespace} -l ${helmSelector(release)}`;
      const danger = `Helm may still list what was adopted from the release ${name}, so "helm uninstall" would delete it`;
      session.warn(`${danger}: ${messageOf(error)}. To make Helm forget the release, run "${command}".`);
    }
  }
}
