// What a container takes from other objects: volumes, and whole sets of variables.
import {
  derive,
  type GeneratedSecret,
  type Handle,
  type Input,
  metadataOf,
  type Pending,
  TrivetError,
} from '@trivet/core';
import { activeTracer } from '@trivet/core/tracing';
import {
  ABSENT,
  conditional,
  type Expr,
  exprOf,
  find,
  isPending,
  isPlainObject,
  mapChildren,
  same,
} from '@trivet/tracking';
import type {
  ConfigMap,
  EnvFromSource,
  PersistentVolumeClaim,
  Secret,
  Volume,
  VolumeMount,
} from '../generated/types.js';
import { isList } from './lists.js';

type Data = Handle<ConfigMap> | Handle<Secret> | Handle<GeneratedSecret>;

export type Mounts = Readonly<
  Record<string, Handle<PersistentVolumeClaim> | Data | Input<Partial<Volume>> | false | undefined>
>;
export type EnvFrom =
  readonly (Data | Input<EnvFromSource> | false | undefined)[] | Pending<EnvFromSource[] | undefined>;

/** By kind, how a pod refers to an object of that name. */
type References = Readonly<Record<string, (name: Input<string>) => object>>;

const VOLUMES: References = {
  PersistentVolumeClaim: (claimName) => ({ persistentVolumeClaim: { claimName } }),
  ConfigMap: (name) => ({ configMap: { name } }),
  Secret: (secretName) => ({ secret: { secretName } }),
};

const VARIABLES: References = {
  ConfigMap: (name) => ({ configMapRef: { name } }),
  Secret: (name) => ({ secretRef: { name } }),
};

/**
 * On kro, `spec.keep ? claim : { emptyDir: {} }` is one Pending, of which each side needs another treatment. So this gives
 * `spec.keep ? convert(claim) : convert({ emptyDir: {} })`. A side that is absent, or false, gives nothing.
 */
function onEachSide(source: unknown, convert: (side: unknown) => unknown): unknown {
  if (!isPending(source)) return source ? convert(source) : undefined;
  const tracer = activeTracer('A shorthand');
  const converted = (side: Expr): Expr => {
    if (side.kind === 'group') return converted(side.value);
    if (side.kind === 'literal' && !side.value) return ABSENT;
    if (side.kind !== 'conditional') return tracer.capture(convert(tracer.produce(side)));
    // `test && source` is `test ? source : test`.
    const otherwise = same(side.no, side.test) ? ABSENT : converted(side.no);
    return conditional(side.test, converted(side.yes), otherwise);
  };
  return tracer.produce(converted(tracer.capture(source)));
}

const isWholeObject = (expr: Expr): boolean => expr.kind === 'read' && expr.path.length === 0;

/** Whether it is written as Kubernetes has it, in the body or in the spec, and is no object of the cluster. */
function isSpeltOut(source: unknown): boolean {
  const expr = exprOf(source);
  if (!expr) return isPlainObject(source) && !('metadata' in source);
  if (expr.kind === 'object') return true;
  return activeTracer('A shorthand').symbolic?.isSymbolic(source) === true && !find(expr, isWholeObject);
}

function isHandle(source: unknown): source is Handle {
  const expr = exprOf(source);
  return expr !== undefined && isWholeObject(expr);
}

function referenceTo(source: unknown, references: References, field: string): object {
  const kind = isHandle(source) ? metadataOf(source).kind : undefined;
  const reference = references[kind ?? ''];
  if (reference) return reference((source as Handle).metadata.name);
  const fix = `Give a handle of one of these, or write the entry as Kubernetes has it: ${Object.keys(references).join(', ')}.`;
  throw new TrivetError('invalid-value', `${field} cannot take ${kind ? `a ${kind}` : 'this value'}.`, { fix });
}

/** An item of a list of objects tells its kind only once it is known. */
function volumeOfItem(name: string, item: Handle): unknown {
  return derive({ name, kind: item.kind, target: item.metadata.name }, (given) => {
    if (given.kind === 'ConfigMap') return { name: given.name, configMap: { name: given.target } };
    if (given.kind === 'Secret') return { name: given.name, secret: { secretName: given.target } };
    return { name: given.name, persistentVolumeClaim: { claimName: given.target } };
  });
}

function volumeFor(source: unknown, name: string, mountPath: string): unknown {
  if (isSpeltOut(source)) {
    if (!isPending(source)) return { ...(source as Volume), name: (source as Volume).name ?? name };
    return derive({ name, volume: source as Partial<Volume> | undefined }, (given) =>
      given.volume === undefined ? undefined : { ...given.volume, name: given.volume.name ?? given.name },
    );
  }
  if ((isPending(source) || isPlainObject(source)) && !isHandle(source)) return volumeOfItem(name, source as Handle);
  return { name, ...referenceTo(source, VOLUMES, `The mount at ${mountPath}`) };
}

function mountFor(source: unknown, name: string, mountPath: string): unknown {
  if (!isSpeltOut(source)) return { name, mountPath };
  if (!isPending(source)) return { name: (source as Volume).name ?? name, mountPath };
  return derive({ name, mountPath, volume: source as Partial<Volume> | undefined }, (given) =>
    given.volume === undefined ? undefined : { name: given.volume.name ?? given.name, mountPath: given.mountPath },
  );
}

/** A volume without a name of its own is named by its position. */
export function mountsOf(mounts: Mounts | undefined): { volumes?: Volume[]; volumeMounts?: VolumeMount[] } {
  if (mounts === undefined) return {};
  const listOf = (entryFor: typeof volumeFor): unknown[] =>
    Object.entries(mounts).map(([mountPath, source], index) =>
      onEachSide(source, (side) => entryFor(side, `volume-${index}`, mountPath)),
    );
  return { volumes: listOf(volumeFor) as Volume[], volumeMounts: listOf(mountFor) as VolumeMount[] };
}

const variablesFrom = (source: unknown): unknown =>
  isSpeltOut(source) ? source : referenceTo(source, VARIABLES, 'envFrom');

/** On kro a list may be Pending as a whole: one from the spec, or one that was put together from several. */
function variablesFromAll(list: unknown): unknown {
  const tracer = activeTracer('A shorthand');
  const expr = exprOf(list);
  const items = expr?.kind === 'array' ? expr.items.map((item) => tracer.produce(item)) : list;
  if (isList(items)) return items.map((item) => onEachSide(item, variablesFrom));
  if (expr && !find(expr, isWholeObject)) return list;
  if (expr?.kind === 'call' && expr.name === 'concat') {
    return tracer.produce(mapChildren(expr, (part) => tracer.capture(envSources(tracer.produce(part) as EnvFrom))));
  }
  const fix =
    'Write envFrom: [settings, login]. In a computed list, write { secretRef: { name: login.metadata.name } }.';
  throw new TrivetError('invalid-value', 'envFrom must be a list, of which each handle can be told.', { fix });
}

export function envSources(envFrom: EnvFrom | undefined): Input<EnvFromSource[] | undefined> {
  return onEachSide(envFrom, variablesFromAll) as EnvFromSource[] | undefined;
}
