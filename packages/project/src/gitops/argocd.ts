// What Argo CD needs to know: waves from the graph, sync options, and health checks. One Application may hold an
// instance, or all instances of a cluster.
import type { Manifest } from '@trivet/core';
import { groupOf, isBuiltIn } from '@trivet/core/kubernetes';
import type { Findings } from '../check/findings.js';
import { awaitedAmong, type HealthCheck, healthChecksFor, isLoosened, refuseReadinessFunctions } from './health.js';
import { refuseItem, withAnnotations } from './items.js';
import { luaHealthCheck, needsOpenLibraries } from './lua.js';
import { ARGO_CD_FOLDER, type Document, type Item, type Link, type Unit } from './model.js';
import { fileNameOf, safeName } from './names.js';
import { ranksOf } from './ranks.js';

const WAVE = 'argocd.argoproj.io/sync-wave';
const OPTIONS = 'argocd.argoproj.io/sync-options';
const IGNORE_HEALTH = 'argocd.argoproj.io/ignore-healthcheck';

/** Each level of `needs` has its own range of waves, so that a change to one instance renumbers no other. */
const WAVES_OF_A_LEVEL = 1000;
/** Common units start this far before the range of their first user. */
const LEAD_OF_COMMON = 100;

/** A client-side apply keeps a copy of the object in an annotation, and those may hold 256 KiB in all. */
const LARGEST_CLIENT_SIDE = 200_000;

function ownWaveOf({ manifest }: Item): number | undefined {
  const text = manifest.metadata.annotations?.[WAVE] ?? '';
  return /^-?\d+$/.test(text) ? Number(text) : undefined;
}

/** Argo CD would wait until a loosened object is healthy. In the same wave, it is only applied. */
const isStrict = ({ item }: Link): boolean => !isLoosened(item);

function wavesOf(unit: Unit, findings: Findings): Map<Item, number> {
  const ranks = ranksOf(unit.items, { isStrict, fixedRankOf: ownWaveOf });
  for (const [item, rank] of ranks) {
    // Within a wave, Argo CD starts with Namespaces and CRDs.
    const gapTo = (link: Link): number => (link.cause === 'dependsOn' && isStrict(link) ? 1 : 0);
    const broken = item.after.find((link) => (ranks.get(link.item) ?? Number.NEGATIVE_INFINITY) + gapTo(link) > rank);
    if (!broken) continue;
    const problem = `It must come after ${broken.item.origin.id}, but the annotations ${WAVE} say otherwise.`;
    refuseItem(findings, item, problem, 'Take those annotations out, or change them.');
  }
  const start = unit.level * WAVES_OF_A_LEVEL - (unit.isCommon ? LEAD_OF_COMMON : 0);
  return new Map([...ranks].map(([item, rank]) => [item, start + rank]));
}

/** Waves that objects have asked for themselves may reach out of their level's range. */
function checkNeeds(unit: Unit, waves: ReadonlyMap<Item, number>, findings: Findings): void {
  const needed = [...unit.needs].filter(({ isCommon }) => !isCommon).flatMap(({ items }) => items);
  const last = Math.max(...needed.map((item) => waves.get(item) ?? 0));
  for (const item of unit.items.filter((each) => (waves.get(each) ?? 0) <= last)) {
    const problem = `Its wave is not after the last of the instances that are needed first, which is ${last}.`;
    refuseItem(findings, item, problem, `Keep the annotations ${WAVE} of all of them between -100 and 800.`);
  }
}

function syncOptionsOf({ manifest, isKept, after }: Item): string {
  const own = (manifest.metadata.annotations?.[OPTIONS] ?? '').split(',').map((option) => option.trim());
  const options = new Map(own.filter(Boolean).map((option) => [option.split('=')[0], option]));
  const set = (name: string, value: boolean): unknown => options.set(name, `${name}=${value}`);
  if (isKept) {
    set('Prune', false);
    set('Delete', false);
  }
  // A controller may make the CRD during the sync, and Argo CD tries every object before it applies the first.
  const mayLackDefinition = !isBuiltIn(manifest.apiVersion) && !after.some(({ cause }) => cause === 'definition');
  if (mayLackDefinition) set('SkipDryRunOnMissingResource', true);
  if (Buffer.byteLength(JSON.stringify(manifest)) > LARGEST_CLIENT_SIDE) set('ServerSideApply', true);
  return [...options.values()].join(',');
}

/** A hook that a chart includes as a resource has its wave. Argo CD would run it before or after all waves instead. */
function withoutHelmHook(manifest: Manifest): Manifest {
  const kept = Object.entries(manifest.metadata.annotations ?? {}).filter(([key]) => !key.startsWith('helm.sh/hook'));
  return { ...manifest, metadata: { ...manifest.metadata, annotations: Object.fromEntries(kept) } };
}

function annotated(item: Item, wave: number): Manifest {
  const options = syncOptionsOf(item);
  return withAnnotations(withoutHelmHook(item.manifest), {
    [WAVE]: String(wave),
    ...(options && { [OPTIONS]: options }),
    ...(isLoosened(item) && { [IGNORE_HEALTH]: 'true' }),
  });
}

/** A patch for the ConfigMap that holds Argo CD's settings. */
function settingsFor(check: HealthCheck, unit: Unit): Document {
  const key = `${groupOf(check.apiVersion)}_${check.kind}`;
  const script = luaHealthCheck(check);
  const data = {
    [`resource.customizations.health.${key}`]: script,
    ...(needsOpenLibraries(script) && { [`resource.customizations.useOpenLibs.${key}`]: 'true' }),
  };
  const name = safeName(`${check.kind.toLowerCase()}.${groupOf(check.apiVersion)}`);
  const content = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'argocd-cm' }, data };
  return { path: `${ARGO_CD_FOLDER}/${name}.yaml`, content, unit };
}

/** A check holds for all Applications, and replaces any of Argo CD's own. So there is one only where an order rests on it. */
function healthDocumentsOf(unit: Unit, isNeeded: boolean): Document[] {
  const awaited = awaitedAmong(unit.items);
  const isChecked = (item: Item): boolean =>
    item.isOfBackend || awaited.has(item) || (isNeeded && !item.readiness.isGuess);
  return healthChecksFor(unit.items.filter(isChecked)).map((check) => settingsFor(check, unit));
}

function noteLoosened({ items }: Unit, isNeeded: boolean, waves: ReadonlyMap<Item, number>, findings: Findings): void {
  const last = Math.max(...items.map((item) => waves.get(item) ?? 0));
  for (const item of items.filter(isLoosened)) {
    if (!isNeeded && waves.get(item) === last) continue;
    const { instance, id } = item.origin;
    findings.note(instance, `${id}: Argo CD starts the next wave only once this is healthy, despite its readyWhen.`);
  }
}

export function forArgoCd(units: readonly Unit[], findings: Findings): Document[] {
  const waves = new Map(units.flatMap((unit) => [...wavesOf(unit, findings)]));
  return units.flatMap((unit) => {
    const isNeeded = units.some(({ needs }) => needs.has(unit));
    refuseReadinessFunctions(unit.items, 'Argo CD', findings);
    checkNeeds(unit, waves, findings);
    noteLoosened(unit, isNeeded, waves, findings);
    const objects = unit.items.map((item) => {
      const path = unit.root + unit.folder + fileNameOf(item.manifest);
      return { path, content: annotated(item, waves.get(item) ?? 0), unit };
    });
    return [...objects, ...healthDocumentsOf(unit, isNeeded)];
  });
}
