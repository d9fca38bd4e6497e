import { isDeepStrictEqual } from 'node:util';
import { isLifted } from '@trivet/compiler/lift';
import type { Composition, Instance } from '@trivet/core';
import { createEvaluator, type Declaration, type Graph, type World } from '@trivet/core/backend';
import { identityKey } from '@trivet/core/kubernetes';
import { jsonSchemaOf, sampleSpecs } from '@trivet/core/schema';
import { recipeOf, SAMPLE_UID, traceSample } from '@trivet/core/tracing';
import { firstDifference, formatPath, type Scalar, TrivetError, valueAt } from '@trivet/tracking';
import type { SymbolicGraph } from '../symbolic/trace.js';
import { readyWorld } from './ready-world.js';

interface Result {
  /** By identity. A blocked object is there as far as it is known. */
  readonly objects: Map<string, { manifest: unknown; declaration: Declaration }>;
  readonly status: unknown;
  /** Some part threw, as when a made-up value makes an illegal name. */
  readonly isPartial: boolean;
}

/** The objects and the status of a graph. */
function evaluate(graph: Graph, world: World, bindings?: ReadonlyMap<string, unknown>): Result {
  const excluded = new Set<string>();
  const observe: World['observe'] = (target) => (excluded.has(target.id) ? undefined : world.observe(target));
  const evaluator = createEvaluator(graph, { ...world, observe }, bindings);
  const objects: Result['objects'] = new Map();
  let isPartial = false;
  const attempt = <Value>(fn: () => Value): Value | undefined => {
    try {
      return fn();
    } catch (error) {
      if (!(error instanceof TrivetError)) throw error;
      isPartial = true;
      return undefined;
    }
  };
  for (const declaration of graph.declarations.values()) {
    for (const member of attempt(() => evaluator.members(declaration)) ?? []) {
      if (member.state === 'excluded') excluded.add(member.id);
      if (member.state === 'excluded' || !member.identity) continue;
      objects.set(`${declaration.role} ${identityKey(member.identity)}`, {
        manifest: member.state === 'resolved' ? member.manifest : member.preview,
        declaration,
      });
    }
  }
  return { objects, status: attempt(evaluator.status), isPartial };
}

function difference(plain: unknown, traced: unknown, root = ''): string {
  const path = firstDifference(plain, traced) ?? [];
  const [is, would] = [plain, traced].map((value) => JSON.stringify(valueAt(value, path)) ?? 'absent');
  return `${formatPath(path, root) || 'the object'} is ${is}, but would be ${would} on kro`;
}

/** The constants in a function's source, which an operator that was not lifted may compare the spec with. */
function constantsIn(fn: unknown): Scalar[] {
  const found = String(fn).matchAll(/[=<>]=*\s*(?:(-?\d+)|(["'`])(.*?)\2)|case\s+(?:(-?\d+)|(["'`])(.*?)\5)/g);
  return [...new Set(Array.from(found, (match) => match[3] ?? match[6] ?? Number(match[1] ?? match[4])))];
}

function bodyFails(composition: Composition, instance: Instance): boolean {
  try {
    traceSample(composition, instance);
    return false;
  } catch {
    return true;
  }
}

/** The last guard: on sample specs, the traced graph must give what the body gives in plain JavaScript. */
export function checkBySamples(composition: Composition, { graph, violation, error }: SymbolicGraph): void {
  const { body, definition } = recipeOf(composition);
  const options = isLifted(body) ? {} : { hints: constantsIn(body), mixtures: 16 };
  const world = readyWorld(graph);
  const metadata = { name: 'a', namespace: 'b', uid: SAMPLE_UID, labels: { c: 'd' }, annotations: { e: 'f' } };

  for (const spec of sampleSpecs(jsonSchemaOf(definition.spec), options)) {
    const bindings = new Map([['instance', { metadata, spec }]]);
    const refusal = (problem: string, declaration?: Declaration, source = {}): TrivetError =>
      new TrivetError('untraceable', `With the spec ${JSON.stringify(spec).slice(0, 400)}, ${problem}.`, {
        fix: isLifted(body)
          ? 'Some code here uses the spec in a way that cannot be traced, such as in a package that does not depend on Trivet, or is not deterministic.'
          : 'Load the file with the command line or emitFile, which trace ordinary operators. Otherwise use when, each, orElse and derive.',
        id: declaration?.id,
        site: declaration?.site ?? graph.site,
        ...source,
      });

    const values = createEvaluator(graph, world, bindings).evaluation();
    const isRefused = values.of(violation);
    if (isRefused && typeof isRefused !== 'symbol') {
      // Only what JavaScript throws too may become a rule. Anything else was thrown at the symbolic spec.
      if (bodyFails(composition, { ...metadata, spec })) continue;
      throw error;
    }
    let plainGraph: Graph;
    try {
      plainGraph = traceSample(composition, { ...metadata, spec });
    } catch (failure) {
      if (!(failure instanceof TrivetError)) throw failure;
      // Both refuse, or the sample is at fault: its made-up text cannot know a nested schema's patterns.
      const { isPartial } = evaluate(graph, world, bindings);
      if ((isPartial && failure.code !== 'threw') || failure.code === 'duplicate-id') continue;
      const fix = 'Handle that case, or rule it out in the schema.';
      throw refusal(`the body fails, and kro would not notice: ${failure.problem}`, undefined, {
        fix,
        ...(failure.source && { source: failure.source }),
      });
    }

    const actual = evaluate(graph, world, bindings);
    const expected = evaluate(plainGraph, world);
    for (const key of new Set([...expected.objects.keys(), ...(expected.isPartial ? [] : actual.objects.keys())])) {
      const [plain, traced] = [expected.objects.get(key), actual.objects.get(key)];
      if (isDeepStrictEqual(plain?.manifest, traced?.manifest) || (!traced && actual.isPartial && expected.isPartial))
        continue;
      throw refusal(difference(plain?.manifest, traced?.manifest), (plain ?? traced)?.declaration);
    }
    if (expected.status && !isDeepStrictEqual(expected.status, actual.status))
      throw refusal(difference(expected.status, actual.status, 'status'));
  }
}
