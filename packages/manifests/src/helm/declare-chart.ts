// Declares a chart's objects in the current scope, in the order that its hooks call for.
import { type Handle, type Pending, TrivetError } from '@trivet/core';
import { HOLDS_MADE_UP, type MadeUp, type Release } from '@trivet/core/backend';
import { isKind, isSecretKind } from '@trivet/core/kubernetes';
import { activeTracer, declareStage } from '@trivet/core/tracing';
import {
  declareEntries,
  type Entry,
  entriesOf,
  type ManifestSet,
  type ObjectOptions,
  type PlainObject,
  type SetOptions,
} from '../declare.js';
import { isEmbedding } from '../embed.js';
import type { ParsedManifest } from '../yaml/read.js';
import { eventsOf, hookEntriesOf, hooksRefusal, hooksToRun, isIncludable, stagesOf } from './hooks.js';
import { objectKey } from './made-up/slots.js';
import { type HookPolicy, USE_FLUX } from './options.js';
import { digestOf } from './program/cache.js';
import { isFromCrdsFolder } from './program/template.js';

/** A chart as it has been rendered. */
export interface Chart {
  readonly name: string;
  readonly namespace: string;
  readonly objects: readonly ParsedManifest[];
  readonly madeUp: MadeUp;
  /** The indexes of the objects that hold any of that. */
  readonly unsteady: readonly number[];
  /** Of the chart and its known values. */
  readonly digest: string;
  /** Set if any values are Pending, with their digest. It is wrapped, as a replay shows a Pending as undefined. */
  readonly live?: { readonly digest: Pending<string> } | undefined;
  readonly seesCluster: boolean;
}

export interface Declaring extends SetOptions {
  /** Of the chart's scope. */
  readonly id: string;
  readonly hooks: HookPolicy;
}

const isHook = ({ manifest }: ParsedManifest): boolean => eventsOf(manifest) !== undefined;

function onlyDirect(code: string, problem: string, fix: string): TrivetError {
  return new TrivetError(code, `${problem}, which only a direct deploy can do.`, { fix: `${fix}, or ${USE_FLUX}.` });
}

/** Why the chart needs a release, as the refusal of any way that has none. */
function needOfRelease(
  { live, seesCluster }: Chart,
  hooks: readonly Entry[],
  unsteady: ParsedManifest | undefined,
): TrivetError | undefined {
  if (hooks.length > 0) return hooksRefusal(hooks);
  if (unsteady) {
    const problem = `The chart renders differently each time, in ${unsteady.file}. What it makes up must be kept`;
    const fix = 'Set the value that it makes up (often a password, or the name of an existing Secret)';
    return onlyDirect('unsteady-chart', problem, fix);
  }
  if (seesCluster)
    return onlyDirect(
      'unsupported',
      'The chart is to see the cluster',
      'Give kubeVersion and apiVersions in the place of cluster',
    );
  if (!live) return undefined;
  return onlyDirect(
    'pending-misuse',
    'The chart must be rendered once its Pending values are known',
    'Render with fixed values and set the field with edit',
  );
}

/** Without the hooks that are ordinary objects too, which a chart does to have them early. */
function includableHooks(objects: readonly ParsedManifest[]): ParsedManifest[] {
  const ordinary = new Set(objects.filter((each) => !isHook(each)).map(({ manifest }) => objectKey(manifest)));
  return objects.filter((each) => isHook(each) && isIncludable(each) && !ordinary.has(objectKey(each.manifest)));
}

class ChartDeclarer {
  readonly #handles: Record<string, Handle> = {};
  /** The keys of the objects from `crds` folders. */
  readonly #crds: ReadonlySet<string>;

  constructor(
    private readonly chart: Chart,
    private readonly options: Declaring,
  ) {
    this.#crds = new Set(chart.objects.filter(isFromCrdsFolder).map(({ manifest }) => objectKey(manifest)));
  }

  declare(): ManifestSet {
    const { chart, options } = this;
    const tracer = activeTracer('helmChart');
    const included = options.hooks === 'include' ? includableHooks(chart.objects) : [];
    const entries = entriesOf([...chart.objects.filter((each) => !isHook(each)), ...included], options);
    const hooks = this.#hooksToRun();
    const stages = included.length > 0 ? stagesOf(entries) : [entries];

    const isDeclared = (object: ParsedManifest): boolean =>
      (!isHook(object) || included.includes(object)) && entriesOf([object], options).length > 0;
    const unsteady = chart.unsteady.flatMap((index) => chart.objects[index] ?? []).find(isDeclared);
    const need = needOfRelease(chart, hooks, unsteady);
    if (need && (tracer.symbolic || isEmbedding())) throw need;
    if (need) this.#declareRelease(stages, hooks, need);
    else this.#declareStages(stages, undefined);
    return this.#handles;
  }

  #hooksToRun(): Entry[] {
    const { chart, options } = this;
    if (options.hooks === 'skip' || options.hooks === 'include') return [];
    const hooks = hookEntriesOf(chart.objects.filter(isHook), options);
    if (options.hooks === 'refuse' && hooks.length > 0) throw hooksRefusal(hooks);

    const { notes, inquirer } = activeTracer('helmChart');
    if (hooks.length > 0 && !inquirer)
      notes.add(`${options.id}: A deploy also runs the chart's ${hooks.length} hooks, which are not shown.`);
    return hooks;
  }

  #declareRelease(stages: readonly Entry[][], hooks: readonly Entry[], { code, problem, fix }: TrivetError): void {
    const { name, namespace, madeUp, digest, live } = this.chart;
    const { id, dependsOn } = this.options;
    // Hooks may need these.
    const isGround = ({ object }: Entry): boolean => isKind(object, 'Namespace') || this.#crds.has(objectKey(object));
    const ground = this.#declareStages([stages.flat().filter(isGround)], undefined);
    const rest = stages.map((stage) => stage.filter((entry) => !isGround(entry)));

    const members = rest.flat().map((entry) => `${id}/${entry.id}`);
    const ofSecrets = Object.entries(madeUp).filter(([key]) => key.startsWith('Secret/'));
    const secrets = ofSecrets.flatMap(([, pieces]) => pieces.map(({ value }) => value));
    const release: Release = { id, name, namespace, members, madeUp, secrets, refusal: { code, problem, fix } };
    const known = digestOf([digest, members, this.options.hooks]);
    const input = { hooks: hooksToRun(hooks, id), digest: live ? `${known}${live.digest}` : known };
    const start = declareStage({ stage: 'start', release }, { input, dependsOn: [dependsOn, ground] });
    const main = this.#declareStages(rest, start);
    if (hooks.length > 0) declareStage({ stage: 'end', release }, { dependsOn: [start, main] });
  }

  /** Each stage waits for the one before, and the first for `after`. Gives the last. */
  #declareStages(stages: readonly Entry[][], after: object | undefined): object | undefined {
    let previous = after;
    for (const stage of stages.filter(({ length }) => length > 0)) {
      const dependsOn = previous;
      const set = declareEntries(stage, this.options, (object) => ({ ...this.#optionsOf(object), dependsOn }));
      for (const { id, object } of stage) if (this.#holdsMadeUp(object)) HOLDS_MADE_UP.set(set[id] as Handle, true);
      Object.assign(this.#handles, set);
      previous = set;
    }
    return previous;
  }

  #optionsOf(object: PlainObject): ObjectOptions {
    const keep = object.metadata.annotations?.['helm.sh/resource-policy'] === 'keep';
    return this.#crds.has(objectKey(object)) ? { keep, shared: 'if-needed' } : { keep };
  }

  #holdsMadeUp(object: PlainObject): boolean {
    return isSecretKind(object) && Object.keys(this.chart.madeUp).some((key) => key.startsWith(objectKey(object)));
  }
}

export const declareChart = (chart: Chart, options: Declaring): ManifestSet =>
  new ChartDeclarer(chart, options).declare();
