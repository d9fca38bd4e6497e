// One reconcile of the same composition in Trivet and in @xplane/core, in turns, in one process and without gRPC.
import assert from 'node:assert/strict';
import { runPipeline } from '@trivet/crossplane';
import { runComposition } from '@xplane/core';
import { median } from '../median.js';
import { compositeOf, loadTree, readyNodes } from './observed.js';
import { Tree } from './tree-xplane.js';

const ROUNDS = 15;
/** A function serves for days, so the rounds in which the engine is still compiling either tool do not count. */
const WARM_UP = 10;
const tree = await loadTree();
let fresh = 0;

/** The mean over a batch, so that garbage collection counts. */
function time(reconcile: () => unknown): number {
  const started = performance.now();
  let count = 0;
  for (; count < 3 || performance.now() - started < 100; count++) reconcile();
  return (performance.now() - started) / count;
}

function compare(size: number, reconcile: string, isFirst: boolean, isCached: boolean): object {
  const nodes = isFirst ? [] : readyNodes('demo', size);
  const resources = Object.fromEntries(nodes.map(([key, resource]) => [key, { resource }]));
  const observedComposed = Object.fromEntries(nodes.map(([key, resource]) => [`Composition/${key}`, resource]));
  const next = (): string => (isCached ? 'eu' : `eu-${fresh++}`);
  const ours = (region = next()) =>
    runPipeline(tree, { observed: { composite: { resource: compositeOf('demo', size, region) }, resources } });
  const theirs = (region = next()) =>
    runComposition(Tree, {
      xr: compositeOf('demo', size, region),
      pipelineContext: {},
      observedRequired: {},
      observedComposed,
    });

  const emitted = Object.entries(ours('eu').desired?.resources ?? {});
  assert.equal(emitted.length, isFirst ? 1 : size);
  assert.deepEqual(
    Object.fromEntries(emitted.map(([key, { resource, ready }]) => [key, [resource?.spec, ready]])),
    Object.fromEntries(
      theirs('eu').resources.map(({ nodePath, document, ready }) => [nodePath, [document.spec, ready]]),
    ),
  );

  const lap = (): { trivet: number; xplane: number } => ({ trivet: time(ours), xplane: time(theirs) });
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, lap).slice(WARM_UP);
  const round = (value: number): number => Number(value.toPrecision(3));
  return {
    size,
    reconcile,
    'Trivet ms': round(median(rounds.map(({ trivet }) => trivet))),
    'xplane ms': round(median(rounds.map(({ xplane }) => xplane))),
    'times as fast': round(median(rounds.map(({ trivet, xplane }) => xplane / trivet))),
  };
}

console.table(
  [10, 100, 1000].flatMap((size) => [
    compare(size, 'first', true, false),
    compare(size, 'steady', false, true),
    compare(size, 'after a change of spec', false, false),
  ]),
);
