// A back end may know that a resource's object already exists under another name than the body gives it. That name goes
// into the template before declared values are handed to their readers, so all who read the name get the real one.
import { call, type Expr, literal } from '@trivet/tracking';
import { idOf } from '../evaluate/expand.js';
import { encodeStep, groupOf, type Typed } from '../identity.js';
import type { Declaration, Identity } from '../model.js';
import { metadataField, setMetadata } from '../templates.js';

export interface Renamer {
  /** Whether any object of this kind may have another name. */
  concerns(type: Typed): boolean;
  /** The name that the member `id` gets in the place of the declared one. It must be the same each time. */
  nameFor(id: string, declared: Identity): string;
}

export function rename(declaration: Declaration, renamer: Renamer): Declaration {
  if (declaration.role !== 'resource' || !renamer.concerns(declaration.type)) return declaration;
  const { type, template, steps } = declaration;

  const nameFor = (name: string, namespace: string | undefined, ...path: unknown[]): string => {
    const id = idOf(path.map((step) => encodeStep(String(step))));
    return renamer.nameFor(id, { group: groupOf(type.apiVersion), kind: type.kind, namespace, name });
  };
  const inputs = [metadataField(template, 'name'), metadataField(template, 'namespace'), ...steps];
  const known = inputs.flatMap((input) => (input.kind === 'literal' ? [input.value] : []));
  const isKnown = known.length === inputs.length;
  const name: Expr = isKnown
    ? literal(nameFor(...(known as Parameters<typeof nameFor>)))
    : call('the name of an existing object', nameFor, inputs);
  return { ...declaration, template: setMetadata(template, 'name', name) };
}
