import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeObject } from '@trivet/client';
import { type Composition, TrivetError } from '@trivet/core';
import { createEvaluator, trace } from '@trivet/core/backend';
import type { Case, Place, Step } from './case.js';
import type { Applied, Driver, Instance, Run, Session } from './driver.js';
import { eventually } from './eventually.js';
import { differences, Normaliser, type Snapshot } from './normalise.js';
import { exists, listObjects } from './snapshot.js';

export interface Outcome {
  readonly case: string;
  readonly backEnd: string;
  readonly result: 'passed' | 'failed' | 'refused' | 'skipped';
  readonly detail?: string;
}

export interface Opened {
  readonly driver: Driver;
  readonly session: Session | { readonly skipped: string };
}

/** Runs a case on each back end in turn, under the same names in the same namespace, and compares with the first. */
export async function runCase(
  subject: Case,
  composition: Composition,
  backEnds: readonly Opened[],
  run: Run,
): Promise<Outcome[]> {
  const { client } = run;
  const namespace = `conformance-${subject.name}-${Math.random().toString(36).slice(2, 7)}`;
  const place = { client, namespace };
  await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  for (const object of subject.given ?? []) {
    await client.apply({ ...object, metadata: { namespace, ...object.metadata } }, { fieldManager: 'conformance' });
  }
  let isRunning = true;
  const operating = (async () => {
    // Its kinds may not be served yet; a lasting failure shows as objects that never become ready.
    for (; isRunning && subject.operator; await sleep(200)) await subject.operator(place).catch(() => {});
  })();

  const outcomes: Outcome[] = [];
  const reference: Snapshot[] = [];
  for (const { driver, session } of backEnds) {
    const report = (result: Outcome['result'], detail?: string): void => {
      outcomes.push({ case: subject.name, backEnd: driver.name, result, detail });
    };
    const failed = outcomes.find(({ result }) => result === 'failed');
    if ('skipped' in session) report('skipped', session.skipped);
    else if (failed) report('skipped', `${failed.backEnd} failed first`);
    else {
      try {
        const refusal = refusalOf(subject, composition, driver, session);
        if (!refusal) await exercise({ subject, composition, driver, session, place, run }, reference);
        report(refusal ? 'refused' : 'passed', refusal);
      } catch (error) {
        report('failed', (error as Error).message);
      }
    }
  }
  isRunning = false;
  await operating;
  await client.delete({ apiVersion: 'v1', kind: 'Namespace', name: namespace });
  return outcomes;
}

const specsOf = ({ steps }: Case): object[] => steps.map(({ spec }) => spec);

function refusalOf(subject: Case, composition: Composition, driver: Driver, session: Session): string | undefined {
  const { name, uses = [name] } = driver;
  const isExpected = uses.some((backEnd) => subject.refusedBy?.includes(backEnd));
  try {
    session.check(composition, specsOf(subject));
  } catch (error) {
    if (isExpected && error instanceof TrivetError) return error.problem;
    throw error;
  }
  if (isExpected) throw new Error('It was expected to be refused, and is accepted.');
  return undefined;
}

interface Exercise {
  readonly subject: Case;
  readonly composition: Composition;
  readonly driver: Driver;
  readonly session: Session;
  readonly place: Place;
  readonly run: Run;
}

/** Create, update and delete. The first back end to get here fills `reference`. */
async function exercise(
  { subject, composition, driver, session, place, run }: Exercise,
  reference: Snapshot[],
): Promise<void> {
  const { namespace } = place;
  const name = composition.definition.scope === 'Cluster' ? namespace : 'demo';
  const instances = subject.steps.map(({ spec }): Instance => ({ name, namespace, spec }));
  const normaliser = new Normaliser(driver.adds, generatedSecrets(composition, instances));
  const before = new Set((await listObjects(place, composition.definition)).map(({ metadata }) => metadata.uid));
  const made = async () =>
    (await listObjects(place, composition.definition)).filter(({ metadata }) => !before.has(metadata.uid));
  // A controller prunes, and Kubernetes collects garbage, a moment after the instance is ready.
  const settle = (what: string, find: () => Promise<string[]>): Promise<void> =>
    eventually(run.timeoutMs, async () => {
      const found = await find();
      if (found.length > 0) throw new Error([`After ${what}:`, ...found].join('\n  '));
    });

  let applied: Applied | undefined;
  for (const [index, step] of subject.steps.entries()) {
    const instance = instances[index] as Instance;
    applied = await session.apply(composition, instance, specsOf(subject));
    const { status, ref } = applied;
    const uid = ref && (await place.client.get(ref))?.metadata.uid;
    const selector = driver.selector({ ...instance, uid });
    await settle(index === 0 ? 'create' : `update ${index}`, async () => {
      const objects = await made();
      const snapshot = normaliser.snapshot(objects, await status());
      const found = [
        ...unmet(step, snapshot, namespace),
        ...differences(reference[index] ?? snapshot, snapshot),
        ...unselected(objects, selector),
      ];
      if (found.length === 0) reference[index] = snapshot;
      return found;
    });
  }
  if (applied?.ref) {
    const instance = applied.ref;
    await subject.probes?.[driver.name]?.({
      ...place,
      instance,
      eventually: (check) => eventually(run.timeoutMs, check),
    });
  }

  const given = await listObjects(place, composition.definition);
  await session.remove(composition, instances.at(-1) as Instance);
  // The garbage collector can take a minute, and to wait for these objects is much cheaper than to list every kind.
  for (const object of given.filter(({ metadata }) => !before.has(metadata.uid))) {
    const isLeft = `${object.kind}/${object.metadata.name} is left`;
    await settle('delete', async () => ((await exists(place, object)) ? [isLeft] : []));
  }
  await settle('delete', async () => {
    const left = await listObjects(place, composition.definition);
    const names = (objects: typeof left): string[] =>
      objects.map(({ kind, metadata }) => `${kind}/${metadata.name}`).sort();
    return differences(
      names(given.filter(({ metadata }) => before.has(metadata.uid))).join(),
      names(left).join(),
      'what is left',
    );
  });
}

function unmet({ objects, status = {} }: Step, snapshot: Snapshot, namespace: string): string[] {
  const names = Object.keys(snapshot.objects).map((name) => name.replace(namespace, 'demo'));
  const shown = Object.fromEntries(Object.keys(status).map((field) => [field, snapshot.status[field]]));
  const [missing, extra] = [
    objects.filter((name) => !names.includes(name)),
    names.filter((name) => !objects.includes(name)),
  ];
  return [
    ...missing.map((name) => `${name} is missing`),
    ...extra.map((name) => `${name} should not exist`),
    ...differences(status, shown, 'status'),
  ];
}

function unselected(objects: readonly KubeObject[], selector: Record<string, string>): string[] {
  const labels = Object.entries(selector);
  return objects
    .filter(({ metadata }) => labels.some(([key, value]) => metadata.labels?.[key] !== value))
    .map(({ kind, metadata }) => `${kind}/${metadata.name} is not found by ${JSON.stringify(selector)}`);
}

function generatedSecrets(composition: Composition, instances: readonly Instance[]): Map<string, readonly string[]> {
  const keys = new Map<string, readonly string[]>();
  for (const instance of instances) {
    const graph = trace(composition, instance);
    const evaluator = createEvaluator(graph, { observe: () => undefined });
    for (const declaration of graph.declarations.values()) {
      if (declaration.role !== 'resource' || !declaration.generated) continue;
      for (const { identity } of evaluator.members(declaration))
        keys.set(identity?.name ?? '', declaration.generated.keys);
    }
  }
  return keys;
}
