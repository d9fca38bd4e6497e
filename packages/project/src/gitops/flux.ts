// What Flux needs to know. It has no waves, so each round of a unit is a folder with a Kustomization of its own, which
// depends on the one before.
import { posix } from 'node:path';
import { type Manifest, TrivetError } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { judge } from '@trivet/core/readiness';
import type { Findings } from '../check/findings.js';
import { celHealthCheck } from './cel.js';
import { awaitedAmong, healthChecksFor, isLoosened, refuseReadinessFunctions } from './health.js';
import { refuseItem, withAnnotations } from './items.js';
import { type Document, FLUX_FOLDER, type Item, type Unit } from './model.js';
import { fileNameOf, safeName } from './names.js';
import { ranksOf } from './ranks.js';

export interface FluxOptions {
  /** Where Flux gets the files, as `KIND/NAME` in the namespace `flux-system`. `GitRepository/flux-system` by default. */
  readonly fluxSource?: string | undefined;
  /** The folder of the files within that source. Its root by default. */
  readonly fluxPath?: string | undefined;
}

export const PRUNE = 'kustomize.toolkit.fluxcd.io/prune';
const FORCE = 'kustomize.toolkit.fluxcd.io/force';
const SUBSTITUTE = 'kustomize.toolkit.fluxcd.io/substitute';

interface Stage {
  readonly name: string;
  /** Below the unit's folder. */
  readonly folder: string;
  readonly items: readonly Item[];
}

function invalidOption(problem: string, fix: string): TrivetError {
  return new TrivetError('invalid-option', problem, { fix, source: undefined });
}

function sourceOf({ fluxSource = 'GitRepository/flux-system', fluxPath = '.' }: FluxOptions): {
  ref: object;
  path: string;
} {
  const [, kind, name] =
    /^(GitRepository|OCIRepository|Bucket|ExternalArtifact)\/([a-z0-9.-]+)$/.exec(fluxSource) ?? [];
  if (!name) throw invalidOption(`"${fluxSource}" is no source of Flux.`, 'Write it as in GitRepository/flux-system.');
  const path = posix.normalize(fluxPath);
  if (!/^(\/|\.\.(\/|$))/.test(path)) return { ref: { kind, name }, path };
  throw invalidOption(
    `"${fluxPath}" is not inside Flux's source.`,
    'Write it from the root of that, as in deploy/prod.',
  );
}

function stagesOf({ name, items }: Unit): Stage[] {
  // Within a Kustomization, Flux starts with Namespaces and CRDs, and waits for them.
  const ranks = ranksOf(items, { isStrict: ({ cause }) => cause === 'dependsOn' });
  const used = [...new Set(ranks.values())].sort((a, b) => a - b);
  return used.map((rank, index) => ({
    name: index === 0 ? name : safeName(`${name}.stage-${index + 1}`),
    folder: `stage-${index + 1}/`,
    items: items.filter((item) => ranks.get(item) === rank),
  }));
}

function annotated({ manifest, isKept, isReplaceable }: Item): Manifest {
  return withAnnotations(manifest, {
    ...(isKept && { [PRUNE]: 'disabled' }),
    ...(isReplaceable && { [FORCE]: 'enabled' }),
    // Flux would take it for a variable, should a Kustomization be patched to substitute any.
    ...(JSON.stringify(manifest).includes('${') && { [SUBSTITUTE]: 'disabled' }),
  });
}

/** Flux cannot evaluate an expression on an object without a status, and would wait for one. */
function needsStatus({ readiness, manifest }: Item): boolean {
  const created = { ...manifest, metadata: { generation: 1 } };
  return readiness.custom === undefined && judge(readiness, created).state !== 'ready';
}

/** Before it asks any expression, Flux reads `status.observedGeneration` as a number. These kinds have text there. */
const UNREADABLE_KINDS = ['Rollout.argoproj.io'];

function refuseUnreadable(items: readonly Item[], findings: Findings): void {
  for (const item of items) {
    const kind = groupKind(item.manifest);
    if (!UNREADABLE_KINDS.includes(kind) || isLoosened(item)) continue;
    const problem = `Flux cannot read the status of a ${item.manifest.kind}, and would wait for it until the timeout.`;
    refuseItem(findings, item, problem, `Set readiness: { '${kind}': 'exists' } in the definition.`);
  }
}

function healthOf(items: readonly Item[], awaited: ReadonlySet<Item>): object {
  const waitedFor = items.filter((item) => !isLoosened(item));
  const references = waitedFor.map(({ manifest: { apiVersion, kind, metadata } }) => {
    return { apiVersion, kind, name: metadata.name, namespace: metadata.namespace };
  });
  // A guess would wait for ever on a kind that never gets a status. So it is made only where an order rests on it.
  const checked = waitedFor.filter((item) => needsStatus(item) && (!item.readiness.isGuess || awaited.has(item)));
  const healthCheckExprs = healthChecksFor(checked).map(celHealthCheck);
  return {
    ...(waitedFor.length === items.length ? { wait: true } : { healthChecks: references }),
    ...(healthCheckExprs.length > 0 && { healthCheckExprs }),
  };
}

export function forFlux(units: readonly Unit[], options: FluxOptions, findings: Findings): Document[] {
  const source = sourceOf(options);
  const stages = new Map(units.map((unit) => [unit, stagesOf(unit)]));

  /** The Kustomizations that are ready once all that a unit needs is. A unit without objects has none of its own. */
  const lastOfNeeds = (unit: Unit): string[] =>
    [...unit.needs].flatMap((need) => stages.get(need)?.at(-1)?.name ?? lastOfNeeds(need));

  return [...stages].flatMap(([unit, all]) => {
    refuseReadinessFunctions(unit.items, 'Flux', findings);
    refuseUnreadable(unit.items, findings);
    const awaited = awaitedAmong(unit.items);
    return all.flatMap(({ name, folder: below, items }, index) => {
      const folder = unit.root + unit.folder + below;
      const previous = all[index - 1];
      const dependsOn = [...new Set(previous ? [previous.name] : lastOfNeeds(unit))].map((each) => ({ name: each }));
      const spec = {
        sourceRef: source.ref,
        path: `./${posix.join(source.path, folder).slice(0, -1)}`,
        interval: '10m',
        retryInterval: '1m',
        timeout: '5m',
        prune: true,
        ...(dependsOn.length > 0 && { dependsOn }),
        ...healthOf(items, awaited),
      };
      const metadata = { name, namespace: 'flux-system' };
      const content = { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization', metadata, spec };
      return [
        { path: `${unit.root}${FLUX_FOLDER}/${unit.folder}stage-${index + 1}.yaml`, content, unit },
        ...items.map((item) => ({ path: folder + fileNameOf(item.manifest), content: annotated(item), unit })),
      ];
    });
  });
}
