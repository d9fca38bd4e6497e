import { type Path, valueAt } from '@trivet/tracking';
import { Masker } from '../evaluate/mask.js';
import type { Graph } from '../model.js';
import { storedSchemaOf } from '../schema/former-fields.js';
import { withDefaults } from '../schema/spec.js';
import { secretFields, textsOfSecrets } from './declared.js';
import { fieldsOfSpec, type SpecField } from './spec-fields.js';

/** What is secret about the spec of one instance. */
export interface SpecSecrets {
  /** Of the fields that were given, those that are marked or named as secret, or whose text is part of a Secret's value. */
  readonly fields: readonly Path[];
  /**
   * What must not be shown elsewhere either: the marked and named values, and those of Secrets that hold something of the
   * spec. A host name that is merely part of a Secret's URL is not among them.
   */
  readonly values: readonly string[];
}

function maskerOf(values: unknown): Masker {
  const masker = new Masker();
  masker.conceal(values);
  return masker;
}

/** `evaluated` has those values of the graph's Secrets that are known by now. */
export function specSecretsOf(graph: Graph, spec: unknown, evaluated: readonly string[] = []): SpecSecrets {
  const { secrets: marked = [] } = graph;
  const schema = storedSchemaOf(graph.definition);
  const all = fieldsOfSpec(schema, withDefaults(schema, spec ?? {}, [], []));
  if (all.length === 0) return { fields: [], values: marked };

  const ofSecrets = [...new Set([...textsOfSecrets(graph.declarations.values()), ...evaluated])];
  // A nested composition may have marked what this one has not.
  const fields = secretFields(all, [...ofSecrets, ...marked]);
  const isText = ({ value }: SpecField): boolean => typeof value === 'string';
  const fromSpec = maskerOf(fields.filter(isText).map(({ value }) => value));
  const holding = ofSecrets.filter((text) => fromSpec.foundIn(text).length > 0);
  const given = fields.map(({ path }) => path).filter((path) => valueAt(spec, path) !== undefined);
  return { fields: given, values: [...new Set([...marked, ...holding])] };
}
