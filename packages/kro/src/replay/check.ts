import { isDeepStrictEqual } from 'node:util';
import { isLifted } from '@trivet/compiler/lift';
import type { Composition, JsonSchema } from '@trivet/core';
import { createEvaluator, type Declaration, type Graph, type World } from '@trivet/core/backend';
import { identityKey } from '@trivet/core/kubernetes';
import { jsonSchemaOf, sampleSpecs, schemaAt, validate, withDefaults } from '@trivet/core/schema';
import { asRefusal, type Recipe, recipeOf, SAMPLE_UID, traceSample } from '@trivet/core/tracing';
import {
  type Expr,
  firstDifference,
  formatPath,
  isPlainObject,
  type Path,
  type Scalar,
  TrivetError,
  valueAt,
} from '@trivet/tracking';
import { LoudFailure } from '../expr/meanings.js';
import type { SymbolicGraph } from '../symbolic/trace.js';
import { readyWorld } from './ready-world.js';
import { witnessFor } from './witness.js';

interface Result {
  /** By identity. A blocked object is there as far as it is known. */
  readonly objects: Map<string, { manifest: unknown; declaration: Declaration }>;
  readonly status: unknown;
  /** Some part threw, as when a made-up value makes an illegal name. */
  readonly isPartial: boolean;
  /** Some part threw an error that kro reports too. */
  readonly isLoud: boolean;
}

const causesOf = (error: unknown): unknown[] => (error instanceof Error ? [error, ...causesOf(error.cause)] : []);

/** A cluster does not store an empty map of labels or annotations. */
function asStored(manifest: unknown): unknown {
  const isEmptyMap = (key: string, value: unknown): boolean =>
    (key === 'labels' || key === 'annotations' || key === 'metadata') && JSON.stringify(value) === '{}';
  return manifest && JSON.parse(JSON.stringify(manifest), (key, value) => (isEmptyMap(key, value) ? undefined : value));
}

/** The objects and the status of a graph. */
function evaluate(graph: Graph, world: World, bindings?: ReadonlyMap<string, unknown>): Result {
  const excluded = new Set<string>();
  const observe: World['observe'] = (target) => (excluded.has(target.id) ? undefined : world.observe(target));
  const evaluator = createEvaluator(graph, { ...world, observe }, bindings);
  const objects: Result['objects'] = new Map();
  let isPartial = false;
  let isLoud = false;
  const attempt = <Value>(fn: () => Value): Value | undefined => {
    try {
      return fn();
    } catch (error) {
      if (!(error instanceof TrivetError)) throw error;
      isPartial = true;
      isLoud ||= causesOf(error).some((cause) => cause instanceof LoudFailure);
      return undefined;
    }
  };
  for (const declaration of graph.declarations.values()) {
    for (const member of attempt(() => evaluator.members(declaration)) ?? []) {
      if (member.state === 'excluded') excluded.add(member.id);
      if (member.state === 'excluded' || !member.identity) continue;
      objects.set(`${declaration.role} ${identityKey(member.identity)}`, {
        manifest: asStored(member.state === 'resolved' ? member.manifest : member.preview),
        declaration,
      });
    }
  }
  return { objects, status: attempt(evaluator.status), isPartial, isLoud };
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

/** Beyond this many, more samples cost more than they are likely to find. */
const MOST_WITNESSES = 300;

const METADATA = { name: 'a', namespace: 'b', uid: SAMPLE_UID, labels: { c: 'd' }, annotations: { e: 'f' } };

const bindingsFor = (spec: unknown): Map<string, unknown> => new Map([['instance', { metadata: METADATA, spec }]]);

/** The test of whether conditions hold for `spec`. One that cannot be computed does not. */
function testerFor(graph: Graph, world: World, spec: unknown): (conditions: readonly Expr[]) => boolean {
  const values = createEvaluator(graph, world, bindingsFor(spec)).evaluation();
  const holds = (condition: Expr): boolean => {
    const value = values.of(condition);
    return Boolean(value) && typeof value !== 'symbol';
  };
  return (conditions) => {
    try {
      return conditions.every(holds);
    } catch (error) {
      if (error instanceof TrivetError) return false;
      throw error;
    }
  };
}

/** The usual samples, and one for each branch that none of them takes. */
function samplesFor({ body, definition }: Recipe, traced: SymbolicGraph, world: World): unknown[] {
  const schema = jsonSchemaOf(definition.spec);
  const specs = sampleSpecs(schema, isLifted(body) ? {} : { hints: constantsIn(body), mixtures: 16 });
  const testers = specs.map((spec) => testerFor(traced.graph, world, spec));
  const most = specs.length + MOST_WITNESSES;
  for (const conditions of traced.branches) {
    if (specs.length >= most) break;
    if (testers.some((holdFor) => holdFor(conditions))) continue;
    const spec = withDefaults(schema, witnessFor(conditions, specs[0], traced.facts), [], []);
    const holdFor = testerFor(traced.graph, world, spec);
    if (!holdFor(conditions) || !isValid(definition, spec, true)) continue;
    specs.push(spec);
    testers.unshift(holdFor);
  }
  return specs;
}

/** With `isLenient`, made-up text need not fit its pattern: the trace relies on no pattern. */
function isValid({ spec: schema }: Recipe['definition'], spec: unknown, isLenient = false): boolean {
  const isOfText = ({ path }: { path: Path }): boolean => {
    const field = schemaAt(jsonSchemaOf(schema), path);
    return (
      typeof valueAt(spec, path) === 'string' && !field?.enum && valueAt(spec, path) !== '' && field?.type === 'string'
    );
  };
  return validate(schema, spec).problems.every((problem) => isLenient && isOfText(problem));
}

/** Made-up keys in free-form data do not fit the field that the data is passed to. */
function withoutFreeForm(schema: JsonSchema | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutFreeForm(schema?.items, item));
  if (schema?.type === 'object' && !schema.properties && !schemaAt(schema, [''])?.type) return {};
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, withoutFreeForm(schemaAt(schema, [key]), field)]),
  );
}

/** JavaScript throws on a field of something that is absent. kro would wait for it, or leave it out. */
const isOfAbsence = ({ cause }: TrivetError): boolean =>
  cause instanceof TypeError && /undefined|null|not iterable/.test(cause.message);

function checkSample(composition: Composition, traced: SymbolicGraph, world: World, spec: unknown): void {
  const { body, definition } = recipeOf(composition);
  const { graph, violations } = traced;
  const refusal = (problem: string, declaration?: Declaration, details = {}): TrivetError =>
    new TrivetError('untraceable', `With the spec ${JSON.stringify(spec).slice(0, 400)}, ${problem}.`, {
      fix: isLifted(body)
        ? 'Some code here keeps state that cannot be traced, or is not deterministic.'
        : 'Load the file with the command line or emitFile, which trace ordinary operators. Otherwise use when, each, orElse and derive.',
      id: declaration?.id,
      site: declaration?.site ?? graph.site,
      ...details,
    });

  const holdFor = testerFor(graph, world, spec);
  const violation = violations.find(({ conditions }) => holdFor(conditions));
  let plainGraph: Graph;
  try {
    plainGraph = traceSample(composition, { ...METADATA, spec });
  } catch (failure) {
    if (!(failure instanceof TrivetError)) throw failure;
    const emptied = withoutFreeForm(traced.schema, spec);
    if (failure.code === 'invalid-manifest' && !isDeepStrictEqual(emptied, spec)) {
      checkSample(composition, traced, world, emptied);
      return;
    }
    // A made-up value is no reason to refuse, if the schema would not let it through or if kro fails on it too.
    if (violation?.isIntended || failure.code === 'duplicate-id' || !isValid(definition, spec)) return;
    const { isPartial, isLoud } = evaluate(graph, world, bindingsFor(spec));
    if (isLoud || (!isOfAbsence(failure) && (violation || isPartial))) return;
    const details = {
      fix: 'Handle that case, or rule it out in the schema.',
      ...(failure.source && { source: failure.source }),
    };
    throw refusal(`the body fails, and kro would not notice: ${failure.problem}`, undefined, details);
  }
  if (violation) {
    // Only what JavaScript throws too may become a rule. Anything else was thrown at the symbolic spec.
    if (!isValid(definition, spec)) return;
    throw asRefusal(violation.error, `The body of ${definition.kind}`, violation.site);
  }

  const actual = evaluate(graph, world, bindingsFor(spec));
  if (actual.isLoud) return;
  const expected = evaluate(plainGraph, world);
  for (const key of new Set([...expected.objects.keys(), ...(expected.isPartial ? [] : actual.objects.keys())])) {
    const [plain, merged] = [expected.objects.get(key), actual.objects.get(key)];
    if (isDeepStrictEqual(plain?.manifest, merged?.manifest) || (!merged && actual.isPartial && expected.isPartial))
      continue;
    throw refusal(difference(plain?.manifest, merged?.manifest), (plain ?? merged)?.declaration);
  }
  if (expected.status && !isDeepStrictEqual(expected.status, actual.status))
    throw refusal(difference(expected.status, actual.status, 'status'));
}

/** The second guard: on sample specs, the traced graph must give what the body gives in plain JavaScript. */
export function checkBySamples(composition: Composition, traced: SymbolicGraph): void {
  const world = readyWorld(traced.graph);
  for (const spec of samplesFor(recipeOf(composition), traced, world)) checkSample(composition, traced, world, spec);
}
