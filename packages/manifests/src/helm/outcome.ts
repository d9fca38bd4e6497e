// A chart's objects with their made-up values: for a deploy, or with no cluster to ask.
import type { ClusterView, MadeUp } from '@trivet/core/backend';
import type { ParsedManifest } from '../yaml/read.js';
import { apisOfCrds, compareCapabilities, type Given, withCapabilities } from './cluster/capabilities.js';
import { withAnswers } from './cluster/lookups.js';
import { memoryOf } from './made-up/cells.js';
import { draw } from './made-up/draw.js';
import { Keeper } from './made-up/keep.js';
import { LiveObjects } from './made-up/live.js';
import { carryOver } from './made-up/looked-up.js';
import { withValues } from './made-up/slots.js';
import { memo } from './program/cache.js';
import { usesOf } from './program/uses.js';
import type { Rendering } from './rendering.js';

export interface Outcome {
  readonly rendering: Rendering;
  readonly objects: readonly ParsedManifest[];
  readonly madeUp: MadeUp;
  /** What the user should know. */
  readonly notes: readonly string[];
}

export interface Setting extends Given {
  /** Of the chart's scope. */
  readonly id: string;
  readonly seesCluster: boolean;
}

/** A body must give the same each time that it runs, however many charts it has. */
const drawn = memo(1000);

/** What was assumed of the cluster, if the chart may care. */
function assumptionsOf({ job }: Rendering, seesCluster: boolean): string[] {
  const { capabilities, lookup } = usesOf(job.chart);
  const apis = job.apiVersions.length > 0 ? 'the built-in APIs and apiVersions' : 'only the built-in APIs';
  const assumed = [
    ...(capabilities || seesCluster ? [`Kubernetes ${job.kubeVersion} with ${apis}`] : []),
    ...(lookup || seesCluster ? ['that lookup finds nothing'] : []),
    ...(seesCluster ? ['that this is an installation'] : []),
  ];
  return assumed.length > 0 ? [`No cluster was asked. The chart assumes ${assumed.join('; ')}.`] : [];
}

export function offline(rendering: Rendering, { seesCluster }: Setting): Outcome {
  const values = drawn(rendering.key, () => draw(rendering));
  const notes = assumptionsOf(rendering, seesCluster);
  if (values.size > 0)
    notes.push('The chart makes up values, such as passwords. These are new; a deploy keeps its own.');
  return { rendering, objects: withValues(rendering.frozen(), values), madeUp: memoryOf(values), notes };
}

async function seeingCluster(
  blind: Rendering,
  cluster: ClusterView,
  setting: Setting,
  isUpgrade: boolean,
): Promise<Rendering> {
  const capabilities = await cluster.capabilities();
  const first = await withAnswers(blind.with({ ...withCapabilities(capabilities, setting, []), isUpgrade }), cluster);
  const { sight, ...withCrds } = withCapabilities(capabilities, setting, apisOfCrds(first.frozen()));
  const answers = first.job.sight?.answers;
  return withAnswers(first.with({ ...withCrds, sight: sight && { ...sight, answers } }), cluster);
}

export async function onCluster(blind: Rendering, cluster: ClusterView, setting: Setting): Promise<Outcome> {
  const { releaseName: name, namespace } = blind.job;
  const { id, seesCluster } = setting;
  const warning = seesCluster ? undefined : await compareCapabilities(blind, cluster, setting);
  const notes = warning ? [warning] : [];
  if (!seesCluster && blind.slots().length === 0)
    return { rendering: blind, objects: blind.frozen(), madeUp: {}, notes };

  const known = await cluster.release({ id, name, namespace });
  const rendering = seesCluster ? await seeingCluster(blind, cluster, setting, known.isInstalled) : blind;
  const live = new LiveObjects(cluster, namespace);
  const keeper = new Keeper(rendering, known.madeUp, live);
  const values = await keeper.decide();
  const kept = { objects: withValues(rendering.frozen(), values), madeUp: memoryOf(values) };
  const final = seesCluster ? await carryOver(kept, known.madeUp, live) : kept;
  return { ...final, rendering, notes: [...notes, ...keeper.warnings] };
}
