// A new image under the same Function reaches every composite at once. So each staged image gets a Function of its own,
// and the Composition that names it becomes a revision of its own.
import type { JsonObject, Manifest } from '@trivet/core';
import type { Find } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { digestOf } from '../pipeline/digest.js';
import { FUNCTION } from './composition.js';

const SUFFIX_LENGTH = 8;
const stemOf = (functionName: string): string => `${functionName.slice(0, 62 - SUFFIX_LENGTH)}-`;

export const stagedName = (functionName: string, image: string): string =>
  stemOf(functionName) + digestOf(image).slice(0, SUFFIX_LENGTH);

/** Whether `name` is what staging some image makes of `functionName`. */
export function isStagedName(name: string, functionName: string): boolean {
  const suffix = name.slice(-SUFFIX_LENGTH);
  return name === stemOf(functionName) + suffix && /^[0-9a-f]+$/.test(suffix);
}

/** Two Functions from one repository corrupt the package manager's Lock, unless they stay out of it. */
export const asStaged = (manifest: Manifest): Manifest => ({
  ...manifest,
  spec: { ...(manifest.spec as JsonObject), skipDependencyResolution: true },
});

/** A Function with the pull secrets and the runtime config that somebody gave the newest of those that it succeeds. */
export async function withInheritedSettings(manifest: Manifest, functionName: string, find: Find): Promise<Manifest> {
  const isRelated = ({ metadata: { name } }: Manifest): boolean =>
    name === functionName || isStagedName(name, functionName);
  const related = (await find(FUNCTION)).filter(isRelated);
  const created = ({ metadata }: Manifest): string => String(metadata.creationTimestamp);
  related.sort((a, b) => created(a).localeCompare(created(b)));
  const model = related.find(({ metadata }) => metadata.name === manifest.metadata.name) ?? related.at(-1);

  const { packagePullSecrets, runtimeConfigRef } = (model?.spec ?? {}) as JsonObject;
  const spec = { ...(manifest.spec as JsonObject) };
  if (packagePullSecrets) spec.packagePullSecrets = packagePullSecrets;
  if (runtimeConfigRef && valueAt(runtimeConfigRef, ['name']) !== 'default') spec.runtimeConfigRef = runtimeConfigRef;
  return { ...manifest, spec };
}
