import type { JsonObject, KindInfo } from '@trivet/core';
import { metadataOf } from '@trivet/core';
import type { Declaration } from '@trivet/core/backend';
import { byKind, isBuiltIn } from '@trivet/core/kubernetes';
import { type Frame, metadataField, setMetadata } from '@trivet/core/tracing';
import { ABSENT, type Expr, find, isAbsent, same } from '@trivet/tracking';
import { code, identifier, joined } from '../cel/code.js';
import type { Printer } from '../cel/printer.js';
import { printPart } from '../cel/strings.js';
import { atom, type Cel, embed, TRUE, ternary, variable } from '../cel/syntax.js';
import { listOf, STRING } from '../cel/types.js';
import { isCallOf } from '../expr/operations.js';
import { NAMESPACE } from '../symbolic/trace.js';
import { type Collection, collectionOf, guardOf } from './collection.js';
import { isLoop } from './layout.js';
import { condition, type Nodes } from './nodes.js';
import { schemaOf } from './schemas.js';
import { TemplateWriter } from './template.js';

export interface KroResource extends JsonObject {
  id: string;
  includeWhen?: string[];
  forEach?: Record<string, string>[];
  readyWhen?: string[];
  template?: JsonObject;
  externalRef?: JsonObject;
}

/** `value`, made to mention `names` without evaluating them. That is how kro learns of an order. */
export function mentioning(printer: Printer, label: string, names: readonly string[], value: Cel): Cel {
  const all = joined(names.map(identifier), ', ');
  const mention = names.length > 1 ? code`[${all}]` : all;
  return atom(code`cel.bind(${printer.fresh(label)}, ${mention}, ${value})`, value.type, value.isDyn);
}

/** kro evaluates what mentions no iterator even for an empty list, where a value that the conditions guard may be missing. */
function mayFail(printer: Printer, outer: Printer, source: Expr): boolean {
  const isRisk = (node: Expr): boolean =>
    node.kind === 'read' ||
    node.kind === 'ready' ||
    (node.kind === 'member' &&
      outer.state.facts.field(node)?.isOptional !== false &&
      printer.state.facts !== outer.state.facts) ||
    isCallOf(node, ['/', '%', 'checked', 'Math.min', 'Math.max']);
  return find(source, isRisk) !== undefined;
}

/** The list for the `frames` that `includeWhen` does not take. Without a loop it has one name or none. */
function collectionFor(declaration: Declaration, frames: readonly Frame[], outer: Printer): Collection | undefined {
  if (frames.length === 0) return undefined;
  const { test: guard, inner: printer, rest } = guardOf(outer, frames);
  if (rest.length > 0) return collectionOf(printer, rest, guard);
  const iterator = printer.fresh('name');
  const name = printPart(printer, metadataField(declaration.template, 'name'));
  const list = ternary(guard, atom(code`[${name}]`, listOf(STRING)), atom('[]', listOf(STRING)));
  return { iterator, list, printer: printer.bind(iterator, variable(iterator, STRING)) };
}

function externalRef(printer: Printer, { metadata, ...type }: JsonObject): JsonObject {
  const { labels, ...rest } = metadata as JsonObject;
  if (typeof labels === 'string') {
    printer.refuse(
      'kro needs to know which labels an external is selected by.',
      'Name each label, and give those that may be absent a default.',
    );
  }
  return { ...type, metadata: labels === undefined ? rest : { ...rest, selector: { matchLabels: labels } } };
}

const orphansPods = byKind({ 'Job.batch': true, ReplicationController: true });

/** kro deletes without a propagation policy, and for these kinds Kubernetes then orphans the pods. A finalizer decides otherwise. */
function deleteWithPods(type: KindInfo, metadata: JsonObject): void {
  const { finalizers = [] } = metadata;
  if (!orphansPods(type) || !Array.isArray(finalizers)) return;
  if (!finalizers.includes('orphan')) metadata.finalizers = [...new Set([...finalizers, 'foregroundDeletion'])];
}

/** One entry of an RGD's `resources`. `checks` are further conditions, which come first. */
export function resourceOf(
  nodes: Nodes,
  declaration: Declaration & { role: 'resource' | 'external' },
  checks: readonly string[],
): KroResource {
  const id = nodes.ids.get(declaration.id) ?? '';
  const outer = nodes.printer(declaration.id, declaration.site);
  const isExternal = declaration.role === 'external';
  const isMany = isExternal && declaration.many;
  if (isExternal && declaration.frames.some(isLoop))
    outer.refuse('kro cannot read an external for each item of a list.', 'Read them all by their labels.');

  const included = nodes.includedBy(declaration);
  const { test: guard, inner } = guardOf(outer, declaration.frames.slice(0, included), false);
  const collection = collectionFor(declaration, declaration.frames.slice(included), inner);
  const printer = collection?.printer ?? inner;

  let { template } = declaration;
  const namespace = metadataField(template, 'namespace');
  if (!isMany && same(namespace, NAMESPACE)) template = setMetadata(template, 'namespace', ABSENT);
  if (collection && !declaration.frames.some(isLoop))
    template = setMetadata(template, 'name', { kind: 'variable', name: collection.iterator });

  const finish = (cel: Cel, source: Expr): Cel => {
    if (isExternal) return nodes.deletion.addressPart(cel, source);
    return collection && !cel.names.has(collection.iterator) && mayFail(printer, inner, source)
      ? mentioning(printer, 'per', [collection.iterator], cel)
      : cel;
  };
  const schema = isExternal ? undefined : schemaOf(declaration);
  const writer = new TemplateWriter({ printer, finish, isBuiltIn: isBuiltIn(declaration.type.apiVersion) });
  const manifest = writer.write(template, schema);

  const metadata = manifest.metadata as JsonObject;
  if (!isExternal) deleteWithPods(declaration.type, metadata);
  const named = new Set([...writer.names, ...guard.names, ...(collection?.list.names ?? [])]);
  const awaited = metadataOf(declaration)
    .dependencies.map((source) => nodes.ids.get(source) ?? '')
    .filter((source) => !named.has(source));
  const lacksIterator = collection && !writer.namesInIdentity.has(collection.iterator);
  if (awaited.length > 0 || lacksIterator) {
    const key = isMany ? 'namespace' : 'name';
    const value = metadataField(template, key);
    if (isAbsent(value))
      outer.refuse('kro cannot order a list of externals from all namespaces.', 'Take dependsOn out.');
    metadata[key] = embed(
      mentioning(
        printer,
        'after',
        [...awaited, ...(lacksIterator ? [collection.iterator] : [])],
        finish(printPart(printer, value), value),
      ),
    );
  }

  const readyWhen = nodes.readyWhen(declaration);
  const resource: KroResource = { id };
  const includeWhen = guard === TRUE ? checks : [...checks, condition(guard)];
  if (includeWhen.length > 0) resource.includeWhen = [...includeWhen];
  if (collection) resource.forEach = [{ [collection.iterator]: embed(collection.list) }];
  if (isExternal) resource.externalRef = externalRef(outer, manifest);
  else resource.template = manifest;
  if (readyWhen.length > 0) resource.readyWhen = readyWhen;
  return resource;
}
