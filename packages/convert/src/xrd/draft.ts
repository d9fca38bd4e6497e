// Writes an XRD as the definition of a composition, with an empty body.
import { isDeepStrictEqual } from 'node:util';
import { type JsonSchema, TrivetError } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupOf, isKind } from '@trivet/core/kubernetes';
import { remark } from '../code/comments.js';
import { importOf, literalOf } from '../code/literals.js';
import type { Draft } from '../conversion.js';
import { fieldsIn } from '../objects/item.js';
import { describe, type Input, type Original } from '../read.js';
import { differenceOfSpecs } from './compare.js';
import { ZodWriter } from './zod.js';

interface Version {
  readonly name: string;
  readonly served?: boolean;
  readonly referenceable?: boolean;
  readonly additionalPrinterColumns?: readonly object[];
  readonly schema?: { readonly openAPIV3Schema?: JsonSchema };
}

interface XrdSpec {
  readonly group: string;
  readonly scope?: string;
  readonly names: { kind: string; plural: string; shortNames?: string[]; categories?: string[] };
  readonly versions: readonly Version[];
  readonly [setting: string]: unknown;
}

const CROSSPLANE = 'apiextensions.crossplane.io';

/** Controllers write these. */
const RESERVED_IN_STATUS = ['conditions', 'state'];

const isXrd = ({ object }: Original): boolean => isKind(object, 'CompositeResourceDefinition', CROSSPLANE);
const isComposition = ({ object }: Original): boolean => isKind(object, 'Composition', CROSSPLANE);

/** Whether the input is an API: XRDs, with nothing but what usually lies beside them in a folder. */
export function isAboutXrd({ originals }: Input): boolean {
  const groups = originals.filter(isXrd).map(({ object }) => valueAt(object, ['spec', 'group']));
  const belongs = ({ object }: Original): boolean => {
    const group = groupOf(object.apiVersion);
    return group.endsWith('.crossplane.io') || groups.includes(group);
  };
  return groups.length > 0 && originals.every(belongs);
}

function theOnlyXrd({ originals }: Input): Original {
  const [xrd, second] = originals.filter(isXrd) as [Original, Original?];
  if (!second) return xrd;
  const problem = `a file holds one composition, and this is a second XRD after ${xrd.object.metadata.name}`;
  const source = { file: second.file, line: second.line };
  throw new TrivetError('not-converted', problem, { fix: 'Convert each XRD by itself.', source });
}

function specOf({ object, file, line }: Original): XrdSpec {
  const needed = [['group'], ['names', 'kind'], ['names', 'plural'], ['versions', 0, 'name']];
  const missing = needed.find((path) => typeof valueAt(object.spec, path) !== 'string');
  if (!missing) return object.spec as XrdSpec;
  const problem = `the XRD has no spec.${missing.join('.')}`;
  throw new TrivetError('invalid-manifest', problem, { fix: 'Correct it.', source: { file, line } });
}

function definitionOf(xrd: Original, spec: XrdSpec, current: Version, former: readonly Version[]): object {
  const { kind, plural, shortNames, categories } = spec.names;
  const usualScope = xrd.object.apiVersion.endsWith('/v1') ? 'LegacyCluster' : 'Namespaced';
  return {
    apiVersion: `${spec.group}/${current.name}`,
    kind,
    scope: (spec.scope ?? usualScope) === 'Namespaced' ? undefined : 'Cluster',
    names: { plural, shortNames, categories },
    formerVersions: former.length > 0 ? former.map(({ name }) => name) : undefined,
    printerColumns: current.additionalPrinterColumns,
  };
}

/** A status is filled in bit by bit, so none of its fields is required. */
function statusOf(given: JsonSchema | undefined, notes: string[]): JsonSchema | undefined {
  const fields = Object.entries(given?.properties ?? {});
  const own = fields.filter(([key]) => !RESERVED_IN_STATUS.includes(key));
  if (given?.properties?.state) notes.push('status.state is left out, as the name is reserved for controllers.');
  const withoutDefaults = own.map(([key, field]) => [key, { ...field, default: undefined }]);
  return own.length > 0 ? { ...given, required: [], properties: Object.fromEntries(withoutDefaults) } : undefined;
}

/** Objects are kept in a takeover if their resources have these as ids. */
function keysIn(compositions: readonly Original[]): string[] {
  const fields = compositions.flatMap(({ object }) => [...fieldsIn(object.spec)]);
  const keys = fields.filter(({ place }) => /^(pipeline\.\*\.input\.)?resources\.\*\.name$/.test(place));
  return [...new Set(keys.map(({ value }) => String(value)))];
}

function notesOn(input: Input, spec: XrdSpec, current: Version, former: readonly Version[]): string[] {
  const others = input.originals.filter((original) => !isXrd(original));
  const notes = others.map((original) => `The ${describe(original)} is not converted.`);
  for (const { name, schema } of former) {
    if (!isDeepStrictEqual(schema, current.schema)) notes.push(`${name} now has the schema of ${current.name}.`);
  }
  const settings = Object.keys(spec).filter((key) => !['group', 'scope', 'names', 'versions'].includes(key));
  if (settings.length > 0) {
    notes.push(`A definition has no ${settings.join(', ')}. An install with --adopt keeps what the live XRD has.`);
  }
  return notes;
}

export function draftOfXrd(input: Input): Draft {
  const xrd = theOnlyXrd(input);
  const spec = specOf(xrd);
  const current = spec.versions.find((version) => version?.referenceable) ?? (spec.versions[0] as Version);
  const former = spec.versions.filter((version) => version && version !== current && version.served !== false);
  const notes = notesOn(input, spec, current, former);

  const parts = current.schema?.openAPIV3Schema?.properties ?? {};
  const path = ['spec', 'versions', spec.versions.indexOf(current), 'schema', 'openAPIV3Schema', 'properties'];
  const status = statusOf(parts.status, notes);
  const zod = new ZodWriter(xrd.comments);
  const schemas = [zod.declare('spec', parts.spec ?? {}, [...path, 'spec'])];
  if (status) schemas.push(zod.declare('status', status, [...path, 'status']));

  const definition = literalOf(
    { ...definitionOf(xrd, spec, current, former), spec: true, status: status && true },
    { substitute: ([key, inner]) => (inner === undefined && (key === 'spec' || key === 'status') ? key : undefined) },
  );
  const keys = keysIn(input.originals.filter(isComposition));
  const hint = keys.length > 0 ? ` To keep the live objects, use these ids: ${keys.join(', ')}.` : '';
  const body = `() => {${remark(`Declare the resources here.${hint}`)}return {};\n}`;
  const sections = [
    input.header.take(),
    importOf(['compose'], '@trivet/core') + importOf(['z'], 'zod'),
    ...schemas,
    `${xrd.comments.take()}export default compose(${definition}, ${body});`,
    input.footer.take(),
  ];
  return {
    code: sections.join('\n\n'),
    otherFiles: new Map(),
    spec: {},
    notes: [...notes, ...zod.notes, 'The body is empty. Write it before you install this over a live API.'],
    differenceFrom: (composition) => differenceOfSpecs(parts.spec ?? {}, composition.definition.spec),
  };
}
