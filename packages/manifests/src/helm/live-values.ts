// Values that only the cluster has, such as the address of a database.
//
// A chart's objects must be declared while the body runs. So it is rendered with two sets of placeholders, and each field
// in which those differ becomes Pending. Once the values are there, the chart is rendered with them, and those fields are
// taken from that rendering, however the chart has encoded or hashed them. Should it differ anywhere else, the chart has
// branched on a value, and the deploy stops before any of the chart's objects is written.
import { type Path, type Pending, TrivetError } from '@trivet/core';
import { formatPath, valueAt } from '@trivet/core/data';
import { namedCall } from '@trivet/core/tracing';
import type { ParsedManifest } from '../yaml/read.js';
import { differingFields, type Field, withFields } from './fields.js';
import { candidatesIn, fill } from './made-up/parts.js';
import { isSecretData } from './made-up/slots.js';
import { USE_FLUX } from './options.js';
import type { Outcome } from './outcome.js';
import { digestOf, remembered } from './program/cache.js';
import { mergeValues, withPlaceholders } from './values.js';

export interface LiveValues {
  /** As the user gave them. */
  readonly given: unknown;
  /** Where they are Pending. */
  readonly paths: readonly Path[];
  readonly fromFiles: unknown;
}

interface Late {
  /** The values of the Pending fields, in their order. */
  readonly fields: readonly unknown[];
  readonly digest: string;
}

export interface WithLiveValues {
  readonly objects: readonly ParsedManifest[];
  readonly digest: Pending<string>;
}

function refusal({ paths }: LiveValues, what: string): TrivetError {
  const names = paths.map((path) => formatPath(path, 'values')).join(', ');
  const problem = `The chart decides ${what} by a value that is not known while the body runs (${names}).`;
  const fix = `Render with fixed values and set the field with edit, or ${USE_FLUX}.`;
  return new TrivetError('pending-misuse', problem, { fix });
}

const startsWith = (path: Path, start: Path): boolean => start.every((step, depth) => step === path[depth]);

/** What says which object it is, and whether it is a hook. */
const IDENTITY = [['name'], ['namespace'], ['annotations', 'helm.sh/hook']].map((path) => ['metadata', ...path]);

/** A field of the late rendering, with the made-up values that the chart has there. */
function lateValue({ rendering, madeUp }: Outcome, late: readonly ParsedManifest[], { index, path }: Field): unknown {
  const { manifest } = late[index] as ParsedManifest;
  const value = valueAt(manifest, path);
  const slots = rendering.slots().filter((slot) => slot.index === index && startsWith(slot.path, path));
  // A checksum of the frozen rendering changes when it should, which is all that it is for.
  if (slots.every(({ isChecksum }) => isChecksum)) return value;

  const unused = slots.flatMap(({ key }) => madeUp[key] ?? []);
  const take = (standIn: string): string => {
    const position = unused.findIndex((piece) => piece.standIn === standIn);
    return position < 0 ? standIn : (unused.splice(position, 1)[0]?.value ?? '');
  };
  const text = typeof value === 'string' ? fill(candidatesIn(value, isSecretData(manifest, path)), take) : undefined;
  return unused.length === 0 ? text : NOT_KEPT;
}

const NOT_KEPT = Symbol('a made-up value has no place');

function renderLate(outcome: Outcome, live: LiveValues, fields: readonly Field[], values: unknown): Late {
  const early = outcome.rendering.templated();
  const late = outcome.rendering.with({ values: mergeValues(live.fromFiles, values), includeCrds: false }).templated();
  const changed = differingFields(early, late);
  if (!changed) throw refusal(live, 'which objects it has');
  const placeOf = ({ index, path }: Field): string => `${formatPath(path)} in ${early[index]?.file}`;
  const isForeseen = ({ index, path }: Field): boolean =>
    fields.some((field) => field.index === index && startsWith(path, field.path));
  const unforeseen = changed.find((field) => !isForeseen(field));
  if (unforeseen) throw refusal(live, placeOf(unforeseen));

  const results = fields.map((field) => lateValue(outcome, late, field));
  const lost = fields[results.indexOf(NOT_KEPT)];
  if (lost) throw refusal(live, `what it makes up for ${placeOf(lost)}`);
  return { fields: results, digest: digestOf(values) };
}

/** `outcome` is that of the first set of placeholders. */
export function withLiveValues(outcome: Outcome, live: LiveValues): WithLiveValues {
  const { rendering } = outcome;
  const { chart, values } = rendering.job;
  const other = rendering.with({ values: withPlaceholders(chart, values, live.paths, 'other'), includeCrds: false });
  const fields = differingFields(rendering.templated(), other.templated());
  const decidesIdentity = ({ path }: Field): boolean => IDENTITY.some((identity) => startsWith(identity, path));
  if (!fields || fields.some(decidesIdentity)) throw refusal(live, 'which objects it has, or their names,');

  const render = (known: unknown): Late =>
    remembered(['late', rendering.key, outcome.madeUp, known], () => renderLate(outcome, live, fields, known));
  const late = namedCall('helmChart', render, [live.given]);
  const changes = fields.map((field, position): [Field, unknown] => [field, late.fields[position]]);
  return { objects: withFields(outcome.objects, changes), digest: late.digest };
}
