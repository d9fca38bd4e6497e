import { describe, type Expr, type Field, isAbsent, member, TrivetError } from '@trivet/tracking';
import type { Declaration } from '../model.js';
import type { Recipe } from '../recipe.js';
import { misfits } from '../schema/fit.js';
import { jsonSchemaOf } from '../schema/standard.js';
import { metadataField } from '../templates.js';

const SERVER_SET = ['uid', 'resourceVersion', 'managedFields', 'generateName'];

const isServerSet = (field: Field): boolean => SERVER_SET.includes(field[0] as string);

export function checkManifest(declaration: Declaration): void {
  if (declaration.role !== 'resource') return;
  const { id, site, type, template } = declaration;
  const problems = misfits(template, type.schema?.());
  const metadata = member(template, 'metadata');
  // Mostly there is only a name and a namespace.
  if (metadata.kind !== 'object' || !metadata.hasKnownKeys || metadata.fields.some(isServerSet)) {
    for (const key of SERVER_SET) {
      if (!isAbsent(metadataField(template, key))) problems.push(`metadata.${key} cannot be declared.`);
    }
  }
  if (problems.length === 0) return;
  const fix = type.schema ? 'Correct it. For a field that the types lack, use resource(id, manifest).' : 'Take it out.';
  throw new TrivetError('invalid-manifest', `This is not a valid ${type.kind}:\n  ${problems.join('\n  ')}`, {
    fix,
    id,
    site,
  });
}

export function checkStatus(status: Expr, { definition, site }: Recipe, isSecret: (expr: Expr) => boolean): void {
  const refusal = (problem: string, fix: string): TrivetError =>
    new TrivetError('invalid-status', problem, { fix, site });
  if (isAbsent(status)) return;
  if (status.kind !== 'object') {
    throw refusal(
      `The body returned ${describe(status)}, and the status must be an object.`,
      'Return { name: value, … }, or nothing.',
    );
  }
  for (const [key, value] of status.fields) {
    if (typeof key !== 'string')
      throw refusal('The names of status fields must be known while the body runs.', 'Nest the map in a field.');
    if (key === 'state' || key === 'conditions')
      throw refusal(`The status field "${key}" is reserved for controllers.`, 'Rename it.');
    if (isSecret(value)) {
      const problem = `The status field "${key}" is computed from a Secret's values, and a status is no secret.`;
      throw new TrivetError('secret-in-status', problem, { fix: "Return the Secret's name instead.", site });
    }
  }
  const problems = definition.status ? misfits(status, jsonSchemaOf(definition.status), 'status') : [];
  if (problems.length > 0) throw refusal(problems.join('\n'), 'Correct the status, or its schema.');
}
