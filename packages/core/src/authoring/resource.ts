import {
  appended,
  describe,
  type Expr,
  type Field,
  type Input,
  literal,
  member,
  type ObjectExpr,
  record,
  refuse,
} from '@trivet/tracking';
import type { AnyObject } from '../any-object.js';
import { groupKind } from '../identity.js';
import { readinessFor } from '../kinds/readiness.js';
import type { Declared, KindInfo, ResourceDeclaration } from '../model.js';
import { suggest } from '../suggest.js';
import { withDefault, withField } from '../templates.js';
import { defaultName } from '../trace/default-name.js';
import { activeTracer, type Tracer } from '../trace/tracer.js';
import { handleFor, standsFor } from './handles.js';

export interface ReadOptions<Live = AnyObject> {
  /** What must be ready first: handles, or what a composition, `scope` or `each` returned. */
  readonly dependsOn?: object | undefined;
  /** Replaces the kind's readiness rule. The function gets the plain live object. */
  readonly readyWhen?: 'exists' | ((live: Live) => unknown) | undefined;
}

export interface ResourceOptions<Live = AnyObject> extends ReadOptions<Live> {
  /** Leaves the object in the cluster on prune, replace and delete. A back end that cannot honour it refuses it. */
  readonly keep?: boolean | undefined;
  /**
   * Marks the object, so that no later change of code or spec deletes or replaces it until the mark is taken off. A back
   * end that cannot honour it refuses it.
   */
  readonly protect?: boolean | undefined;
  /**
   * Several direct instances may declare it. The first creates it; it goes only with the last, and a CRD stays. Other back
   * ends refuse it.
   *
   * `'if-needed'` is what a chart's `crds/` get: an ordinary resource on every back end, until a second direct instance
   * declares it. One that another tool has made is left as it is.
   */
  readonly shared?: boolean | 'if-needed' | undefined;
  /** Lets a deploy's `replace` recreate this object, even a volume claim, Namespace or CRD. */
  readonly replaceable?: boolean | undefined;
}

export interface Scoped {
  /** Whether objects of this kind live in a namespace, if Trivet does not know the kind. True by default. */
  readonly namespaced?: boolean | undefined;
}

/** Which object to read: one by name, or a list by labels. The namespace defaults to the instance's. */
export type ByName = Input<{ name: string; namespace?: string }>;
export type ByLabels = Input<{ labels: Record<string, string>; namespace?: string }>;

const NO_IDS: readonly string[] = [];
const NO_OPTIONS = Object.freeze({});
const READ_OPTIONS = ['dependsOn', 'readyWhen', 'namespaced'];
const RESOURCE_OPTIONS = [...READ_OPTIONS, 'keep', 'protect', 'shared', 'replaceable'];

function checkKeys(what: string, keys: readonly unknown[], allowed: readonly string[], id: string): void {
  const stray = keys.find((key) => !allowed.includes(String(key)));
  if (stray !== undefined) refuse('unknown-option', `${what} has no "${stray}".`, suggest(String(stray), allowed), id);
}

/** Takes an id in the current scope, and gives the part of its declaration that does not depend on its role. */
export function reserve(tracer: Tracer, name: unknown, dependsOn: unknown): Omit<Declared, 'template'> {
  const step = tracer.step(name);
  const id = tracer.claim(step);
  return {
    id,
    steps: appended(tracer.steps, step),
    frames: tracer.frames,
    dependsOn: dependsOn === undefined ? NO_IDS : [...new Set(standsFor(tracer.capture(dependsOn), 'dependsOn'))],
    site: tracer.nextSite(),
  };
}

function objectOf(expr: Expr, what: string, id: string): ObjectExpr {
  if (expr.kind === 'object') return expr;
  const fix = 'Write it as an object literal; its fields may be Pending.';
  return refuse('invalid-manifest', `${what} must be an object with known fields, not ${describe(expr)}.`, fix, id);
}

function checkOptions(options: ResourceOptions<never>, allowed: readonly string[], id: string): void {
  if (options === NO_OPTIONS) return;
  checkKeys('The options', Object.keys(options), allowed, id);
  const { readyWhen, shared = false } = options;
  if (typeof shared !== 'boolean' && shared !== 'if-needed') {
    refuse('unknown-option', "shared must be true, false or 'if-needed'.", 'Write shared: true.', id);
  }
  if (readyWhen === undefined || readyWhen === 'exists' || typeof readyWhen === 'function') return;
  const fix = 'Write readyWhen: (live) => live.status?.….';
  refuse('unknown-option', "readyWhen must be 'exists' or a function.", fix, id);
}

/** `body` after the fields that every manifest starts with. Its own metadata replaces `metadata`. */
function manifestOf(type: KindInfo, body: ObjectExpr, metadata: Expr): Expr {
  const fields: Field[] = [
    ['apiVersion', literal(type.apiVersion)],
    ['kind', literal(type.kind)],
    ['metadata', metadata],
  ];
  return record(body.fields.reduce(withField, fields));
}

export function declareResource(
  type: KindInfo,
  name: unknown,
  body: unknown,
  options: ResourceOptions<never> = NO_OPTIONS,
  generated?: ResourceDeclaration['generated'],
): unknown {
  const tracer = activeTracer(type.kind);
  const { id, steps, frames, dependsOn, site } = reserve(tracer, name, options.dependsOn);
  checkOptions(options, RESOURCE_OPTIONS, id);
  const given = objectOf(tracer.capture(body ?? {}), 'A manifest', id);
  tracer.declare(() => {
    const usualName = defaultName(tracer.self.name, steps);
    const template = withDefault(manifestOf(type, given, record([['name', usualName]])), 'name', usualName);
    const readiness = readinessFor(type, options.readyWhen ?? tracer.kindRules?.[groupKind(type)]);
    const keep = Boolean(options.keep);
    const own = options === NO_OPTIONS ? NO_OPTIONS : { ...options };
    return {
      role: 'resource',
      id,
      steps,
      frames,
      dependsOn,
      site,
      type,
      template,
      readiness,
      keep,
      options: own,
      generated,
    };
  });
  return handleFor(tracer, id);
}

export function declareExternal(
  type: KindInfo,
  name: unknown,
  reference: unknown,
  options: ReadOptions<never> & Scoped = NO_OPTIONS,
): unknown {
  const tracer = activeTracer('external');
  const declared = reserve(tracer, name, options.dependsOn);
  const { id } = declared;
  checkOptions(options, READ_OPTIONS, id);
  const given = objectOf(tracer.capture(reference), 'A reference', id);
  const keys = given.fields.map(([key]) => key);
  checkKeys('A reference', keys, ['apiVersion', 'kind', 'name', 'labels', 'namespace'], id);
  const many = keys.includes('labels');
  if (many === keys.includes('name')) {
    refuse('invalid-manifest', 'A reference needs either a name or labels.', 'Pass { name } or { labels }.', id);
  }
  const metadata = record([many ? 'labels' : 'name', 'namespace'].map((key) => [key, member(given, key)]));
  const template = manifestOf(type, record([]), metadata);
  const usualRule = many ? 'exists' : tracer.kindRules?.[groupKind(type)];
  const readiness = readinessFor(type, options.readyWhen ?? usualRule);
  tracer.declare(() => ({ role: 'external', ...declared, type, template, readiness, many }));
  return handleFor(tracer, id);
}
