import { ABSENT, describe, type Expr, type Field, here, type Input, literal, member, refuse } from '@trivet/tracking';
import type { Declaration, KindInfo, ResourceDeclaration } from '../model.js';
import { readinessFor } from '../readiness/table.js';
import { suggest } from '../suggest.js';
import { defaultName } from '../trace/default-name.js';
import { putField, withDefault } from '../trace/templates.js';
import { activeTracer, type Tracer } from '../trace/tracer.js';
import { type AnyObject, handleFor, standsFor } from './handles.js';

export interface ReadOptions<Live = AnyObject> {
  /** What must be ready first: handles, or what a composition, `scope` or `each` returned. */
  readonly dependsOn?: object | undefined;
  /** Replaces the kind's readiness rule. The function gets the plain live object. */
  readonly readyWhen?: 'exists' | ((live: Live) => unknown) | undefined;
}

export interface ResourceOptions<Live = AnyObject> extends ReadOptions<Live> {
  /** Leaves the object in the cluster on prune, replace and delete. Only the direct back end can honour it. */
  readonly keep?: boolean | undefined;
  /** Lets the direct back end's `replace` recreate this object, even a volume claim, Namespace or CRD. */
  readonly replaceable?: boolean | undefined;
}

export interface Scoped {
  /** Whether objects of this kind live in a namespace, if Trivet does not know the kind. True by default. */
  readonly namespaced?: boolean | undefined;
}

/** Which object to read: one by name, or a list by labels. The namespace defaults to the instance's. */
export type ByName = Input<{ name: string; namespace?: string }>;
export type ByLabels = Input<{ labels: Record<string, string>; namespace?: string }>;

function checkKeys(what: string, keys: readonly unknown[], allowed: readonly string[], id: string): void {
  const stray = keys.find((key) => !allowed.includes(String(key)));
  if (stray !== undefined) refuse('unknown-option', `${what} has no "${stray}".`, suggest(String(stray), allowed), id);
}

type Specific<Role> = Role extends unknown ? Omit<Role, 'id' | 'steps' | 'frames' | 'dependsOn' | 'site'> : never;

/** Adds a declaration in the current scope. `build` gives the part that depends on its role. */
export function declare(
  tracer: Tracer,
  name: unknown,
  dependsOn: unknown,
  build: (id: string, steps: readonly Expr[]) => Specific<Declaration>,
): string {
  const step = tracer.step(name);
  const id = tracer.claim(step);
  const steps = [...tracer.steps, step];
  const after = dependsOn === undefined ? [] : [...new Set(standsFor(tracer.capture(dependsOn), 'dependsOn'))];
  const common = { id, steps, frames: tracer.frames, dependsOn: after, site: tracer.run.siteOf?.(id) ?? here() };
  tracer.declarations.set(id, Object.assign(build(id, steps), common));
  return id;
}

function objectOf(expr: Expr, what: string, id: string): Expr & { kind: 'object' } {
  if (expr.kind === 'object') return expr;
  const fix = 'Write it as an object literal; its fields may be Pending.';
  return refuse('invalid-manifest', `${what} must be an object with known fields, not ${describe(expr)}.`, fix, id);
}

function checkReadyWhen({ readyWhen }: ReadOptions<never>, id: string): void {
  if (readyWhen === undefined || readyWhen === 'exists' || typeof readyWhen === 'function') return;
  refuse(
    'unknown-option',
    "readyWhen must be 'exists' or a function.",
    'Write readyWhen: (live) => live.status?.….',
    id,
  );
}

export function declareResource(
  type: KindInfo,
  name: unknown,
  body: unknown,
  options: ResourceOptions<never> = {},
  more: Pick<ResourceDeclaration, 'generated'> = {},
): unknown {
  const tracer = activeTracer(type.kind);
  const id = declare(tracer, name, options.dependsOn, (id, steps) => {
    checkKeys('The options', Object.keys(options), ['dependsOn', 'readyWhen', 'keep', 'replaceable', 'namespaced'], id);
    checkReadyWhen(options, id);
    const given = objectOf(tracer.capture(body ?? {}), 'A manifest', id);
    const fields: Field[] = [
      ['apiVersion', literal(type.apiVersion)],
      ['kind', literal(type.kind)],
      ['metadata', ABSENT],
    ];
    for (const field of given.fields) putField(fields, field);
    const template = withDefault({ kind: 'object', fields }, 'name', defaultName(tracer.self.name, steps));
    const readiness = readinessFor(type, options.readyWhen);
    return {
      role: 'resource',
      type,
      template,
      readiness,
      keep: Boolean(options.keep),
      options: { ...options },
      ...more,
    };
  });
  return handleFor(tracer, id);
}

export function declareExternal(
  type: KindInfo,
  name: unknown,
  reference: unknown,
  options: ReadOptions<never> & Scoped = {},
): unknown {
  const tracer = activeTracer('external');
  const id = declare(tracer, name, options.dependsOn, (id) => {
    checkKeys('The options', Object.keys(options), ['dependsOn', 'readyWhen', 'namespaced'], id);
    checkReadyWhen(options, id);
    const given = objectOf(tracer.capture(reference), 'A reference', id);
    const keys = given.fields.map(([key]) => key);
    checkKeys('A reference', keys, ['apiVersion', 'kind', 'name', 'labels', 'namespace'], id);
    const many = keys.includes('labels');
    if (many === keys.includes('name')) {
      refuse('invalid-manifest', 'A reference needs either a name or labels.', 'Pass { name } or { labels }.', id);
    }
    const metadata: Expr = {
      kind: 'object',
      fields: [many ? 'labels' : 'name', 'namespace'].map((key) => [key, member(given, key)]),
    };
    const fields = Object.entries({ apiVersion: literal(type.apiVersion), kind: literal(type.kind), metadata });
    const readiness = readinessFor(type, options.readyWhen ?? (many ? 'exists' : undefined));
    return { role: 'external', type, template: { kind: 'object', fields }, readiness, many };
  });
  return handleFor(tracer, id);
}
