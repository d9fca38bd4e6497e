import {
  checkFence,
  type Expr,
  fromExpr,
  isPending,
  isPlainObject,
  type PendingValue,
  refuse,
  same,
  withDraft,
} from '@trivet/tracking';
import type { AnyObject } from '../any-object.js';
import type { KindInfo } from '../model.js';
import { fieldAt, withDefault } from '../templates.js';
import { synchronously } from '../trace/body.js';
import { defaultName } from '../trace/default-name.js';
import { activeTracer } from '../trace/tracer.js';
import { declarationOf, type Handle, handleFor } from './handles.js';
import type { Kind } from './kind.js';

type Labelled<Metadata> = Writable<Metadata> &
  Record<'labels' | 'annotations', Record<string, string | PendingValue<string | undefined> | undefined>>;

type Writable<T> = T extends readonly (infer Item)[]
  ? Draft<Item>[]
  : T extends object
    ? { -readonly [Key in keyof T]: Draft<T[Key]> } & ('metadata' extends keyof T
        ? string extends keyof T
          ? unknown
          : { metadata: Labelled<NonNullable<T['metadata']>> }
        : unknown)
    : T extends undefined
      ? undefined
      : T | PendingValue<T | undefined>;

/** A manifest as it was declared, open to change. `labels` and `annotations` are always there to be added to. */
export type Draft<T> = 0 extends 1 & T
  ? T
  : T extends AnyObject
    ? string extends keyof T
      ? T & { metadata: Labelled<T['metadata']> }
      : Writable<T>
    : Writable<T>;

const MAPS = ['labels', 'annotations'];

/** Gives the manifest and its pod templates maps to add to. Returns the function that drops those left empty. */
function openMaps(manifest: Record<string, unknown>): () => void {
  const added: [Record<string, unknown>, string][] = [];
  const open = (parent: Record<string, unknown>, key: string): unknown => {
    if (parent[key] === undefined || parent[key] === null) {
      parent[key] = {};
      added.unshift([parent, key]);
    }
    return parent[key];
  };
  const visit = (object: unknown): void => {
    if (!isPlainObject(object)) return;
    const metadata = open(object, 'metadata');
    if (isPlainObject(metadata)) for (const key of MAPS) open(metadata, key);
    if (!isPlainObject(object.spec)) return;
    for (const inner of [object.spec.template, object.spec.jobTemplate])
      if (isPlainObject(inner) && inner.spec) visit(inner);
  };
  visit(manifest);
  return () => {
    for (const [parent, key] of added) {
      const value = parent[key];
      if (isPlainObject(value) && !isPending(value) && Object.keys(value).length === 0) delete parent[key];
    }
  };
}

/**
 * Changes a declared resource. The draft is plain data, and Pending values may be assigned to it.
 *
 * @example
 * ```ts
 * import { edit, type Handle } from '@trivet/core';
 *
 * export function label(handle: Handle, team: string) {
 *   edit(handle, (draft) => {
 *     draft.metadata.labels.team = team;
 *   });
 * }
 * ```
 */
export function edit<Live>(handle: PendingValue<Live>, change: (draft: Draft<Live>) => void): void {
  const tracer = activeTracer('edit');
  const declaration = declarationOf(handle, 'edit');
  const { id, steps, template: before } = declaration;
  if (declaration.role !== 'resource') {
    refuse('not-a-handle', 'Only a resource that the composition owns can be edited.', 'Declare it as a resource.', id);
  }
  if (tracer.frames.some((frame, index) => frame !== declaration.frames[index])) checkFence(0);

  const data = tracer.symbolic?.draft?.(before) ?? fromExpr(before, (expr) => tracer.editable(expr));
  const manifest = data as Record<string, unknown>;
  const closeMaps = openMaps(manifest);
  withDraft(manifest, (draft) => synchronously('The callback of edit', undefined, () => change(draft as Draft<Live>)));
  closeMaps();

  const after: Expr = tracer.capture(manifest);
  if (['apiVersion', 'kind'].some((key) => !same(fieldAt(before, [key]), fieldAt(after, [key])))) {
    refuse('invalid-manifest', 'An edit cannot change apiVersion or kind.', 'Declare the resource with that kind.', id);
  }
  const renamed = !same(fieldAt(before, ['metadata', 'name']), fieldAt(after, ['metadata', 'name']));
  const template = renamed ? withDefault(after, 'name', defaultName(tracer.self.name, steps)) : after;
  tracer.declarations.set(id, { ...declaration, template });
}

/**
 * The resources declared so far in the current scope and below it: all, or those of one kind.
 *
 * @example
 * ```ts
 * import { declared, isReady } from '@trivet/core';
 * import { deployment } from '@trivet/kinds';
 *
 * export const allDeploymentsReady = () => isReady(declared(deployment));
 * ```
 */
export function declared(): Handle[];
export function declared<Live>(kind: Kind<never, Live>): Handle<Live>[];
export function declared(kind?: { info: KindInfo }): unknown[] {
  const tracer = activeTracer('declared');
  const handles = [...tracer.declarations.values()]
    .filter((each) => each.role === 'resource' && tracer.steps.every((step, index) => step === each.steps[index]))
    .filter(
      (each) =>
        !kind || ('type' in each && each.type.kind === kind.info.kind && each.type.apiVersion === kind.info.apiVersion),
    )
    .map(({ id }) => handleFor(tracer, id));
  return tracer.symbolic?.existing?.(handles) ?? handles;
}
