import { type Composition, uniqueName } from '@trivet/core';
import type { Installation } from '@trivet/core/backend';
import { servedKinds } from '../served.js';
import { toClusterRole } from './cluster-role.js';
import { type CompositionOptions, FUNCTION, functionNameOf, toComposition, toFunction } from './composition.js';
import type { SurveyOptions } from './survey.js';
import { toXrd } from './xrd.js';

export interface DefinitionOptions extends CompositionOptions, SurveyOptions {
  /** The function's image. Without it, the Function is left out. */
  readonly image?: string | undefined;
  /** Lets the kinds change in ways that cost live composites data, or stop them. */
  readonly allowBreakingChanges?: boolean | undefined;
}

const HOW_TO_SHIP =
  'Push its image with "trivet crossplane push", and give that to "trivet crossplane install --image".';

function kindInstallation(composition: Composition, functionName: string, options: DefinitionOptions): Installation {
  const xrd = toXrd(composition, options);
  return {
    name: uniqueName('crossplane', xrd.metadata.name),
    kind: 'CrossplaneKind',
    objects: [
      { id: 'xrd', manifest: xrd },
      { id: 'role', manifest: toClusterRole(composition, options) },
      {
        id: 'composition',
        manifest: toComposition(composition, { ...options, functionName }),
        after: ['xrd', 'role'],
        // A Composition is for one version, for good.
        isDisposable: Boolean(composition.definition.formerVersions?.length),
      },
    ],
    composition,
    allowBreakingChanges: options.allowBreakingChanges,
    runtime: { ...FUNCTION, name: functionName, fix: HOW_TO_SHIP },
  };
}

/**
 * What Crossplane needs in order to serve these compositions from one function. The Function and each kind are
 * installations of their own, so that installing one never prunes another.
 */
export function toInstallations(compositions: readonly Composition[], options: DefinitionOptions = {}): Installation[] {
  const served = [...servedKinds(compositions).values()];
  const [first] = served;
  if (!first) return [];

  const functionName = functionNameOf(first, options);
  const kinds = served.map((composition) => kindInstallation(composition, functionName, options));
  if (options.image === undefined) return kinds;

  const manifest = toFunction(first, { functionName, image: options.image });
  return [{ name: functionName, kind: 'CrossplaneFunction', objects: [{ id: 'function', manifest }] }, ...kinds];
}
