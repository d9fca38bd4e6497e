// The secrets of a spec, in what the engine stores and shows.
import type { Path } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { formatPath, isPlainObject, valueAt } from '@trivet/core/data';
import { decodeBase64, isSecretKind, Masker } from '@trivet/core/kubernetes';
import { type SpecSecrets, textsIn } from '@trivet/core/secrets';
import { failure } from './errors.js';
import type { Desired, RecordedMember, StatusValues, StoredValues } from './state/format.js';

const MASK = '***';

/** A shorter value, such as the user name `app`, is hidden only where it is a field's whole value. */
const DISTINCTIVE = 6;

function mapLeaves(value: unknown, change: (leaf: unknown, path: Path) => unknown, path: Path = []): unknown {
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, change, [...path, index]));
  if (!isPlainObject(value)) return change(value, path);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, mapLeaves(inner, change, [...path, key])]),
  );
}

/** The graph with these fields of its spec as secret as if its schema had marked them. */
export function withSecrets(graph: Graph, spec: unknown, secrets: SpecSecrets | undefined): Graph {
  if (!secrets) return graph;
  return { ...graph, secrets: secrets.fields.map((path) => String(valueAt(spec, path))) };
}

/** The values of the Secrets among these objects, in base64 and decoded. */
export function secretTextsIn(objects: readonly Desired[]): string[] {
  const secrets = objects.map(({ manifest }) => manifest).filter(isSecretKind);
  return secrets.flatMap(({ data }) => textsIn(data).flatMap(({ text }) => [text, decodeBase64(text)]));
}

export function maskedSpec({ spec, secrets }: StoredValues): unknown {
  const hidden = new Set(secrets.fields.map((path) => JSON.stringify(path)));
  return mapLeaves(spec, (leaf, path) => (hidden.has(JSON.stringify(path)) ? MASK : leaf));
}

/** A spec that was saved from `values`, masks and all, would set every password to three stars. */
export function refuseMasks({ spec, secrets }: StoredValues): void {
  const secret = new Set(secrets.fields.map((path) => formatPath(path, 'spec')));
  const masks = textsIn(spec, (text) => text === MASK).map(({ path }) => formatPath(path, 'spec'));
  const fields = masks.filter((field) => secret.has(field));
  if (fields.length === 0) return;
  const fix = 'Give the real value, or leave it out and keep the stored one with `reuseValues: true`.';
  const problem = `${fields.join(', ')} is "${MASK}", which only stands for a secret value.`;
  throw failure('invalid-spec', problem, fix, { options: ['reuseValues: true'] });
}

/**
 * A status without the spec's secrets, and the fields that had one. What is part of an object's name, as a user
 * `postgres` is of a Service `shop-postgres`, is no secret, and masking it would only break the addresses in the status.
 */
export function maskedStatus(
  status: StatusValues,
  all: readonly string[],
  members: Iterable<RecordedMember>,
): { status: StatusValues; masked: string[] } {
  if (all.length === 0 || Object.keys(status).length === 0) return { status, masked: [] };
  const names = [...members].map(({ name, namespace }) => `${name} ${namespace ?? ''}`).join(' ');
  const words = `-${names.replace(/[ .]/g, '-')}-`;
  const secrets = new Set(all.filter((value) => !words.includes(`-${value.replaceAll('.', '-')}-`)));
  const masker = new Masker();
  masker.conceal([...secrets].filter((value) => value.length >= DISTINCTIVE));

  const masked: string[] = [];
  const hide = (leaf: unknown, path: Path): unknown => {
    const text = typeof leaf === 'string' ? leaf : undefined;
    const shown = text !== undefined && secrets.has(text) ? MASK : text && masker.mask(text);
    if (shown === text) return leaf;
    masked.push(formatPath(path, 'status'));
    return shown;
  };
  return { status: mapLeaves(status, hide) as StatusValues, masked };
}
