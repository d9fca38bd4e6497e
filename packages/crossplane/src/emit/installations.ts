import { type Composition, type Manifest, uniqueName } from '@trivet/core';
import type { Find, Installation } from '@trivet/core/backend';
import { servedKinds } from '../served.js';
import { staging } from '../staging.js';
import { toClusterRole } from './cluster-role.js';
import {
  type CompositionOptions,
  FUNCTION,
  FUNCTION_INSTALLATION,
  functionNameOf,
  toComposition,
  toFunction,
} from './composition.js';
import { functionIn } from './existing-composition.js';
import { fitKind, type KindObjects } from './fit-kind.js';
import { asStaged, stagedName, withInheritedSettings } from './staged-function.js';
import type { SurveyOptions } from './survey.js';
import { toXrd } from './xrd.js';

export interface DefinitionOptions extends CompositionOptions, SurveyOptions {
  /** The function's image. Without it, the Function is left out. */
  readonly image?: string | undefined;
  /** Lets the kinds change in ways that cost live composites data, or stop them. */
  readonly allowBreakingChanges?: boolean | undefined;
  /** Leave live composites on the code that they run, until a rollout moves them. The image gets a Function of its own. */
  readonly stage?: boolean | undefined;
}

const HOW_TO_SHIP =
  'Push its image with "trivet crossplane push", and give that to "trivet crossplane install --image".';

function installationOf({ definition }: Composition, { xrd, role, composition }: KindObjects): Installation {
  // A Composition is for one version, for good.
  const isDisposable = Boolean(definition.formerVersions?.length);
  return {
    name: uniqueName('crossplane', xrd.metadata.name),
    kind: 'CrossplaneKind',
    objects: [
      { id: 'xrd', manifest: xrd },
      { id: 'role', manifest: role },
      { id: 'composition', manifest: composition, after: ['xrd', 'role'], isDisposable },
    ],
    runtime: { ...FUNCTION, name: String(functionIn(composition)), fix: HOW_TO_SHIP },
  };
}

function kindInstallation(composition: Composition, functionName: string, options: DefinitionOptions): Installation {
  const { image, stage = false, allowBreakingChanges } = options;
  const objects = {
    xrd: toXrd(composition, options),
    role: toClusterRole(composition, options),
    composition: toComposition(composition, { ...options, functionName }),
  };
  return {
    ...installationOf(composition, objects),
    composition,
    allowBreakingChanges,
    isStaged: stage,
    async fit(find, { adopt }) {
      const fitted = await fitKind(
        composition.definition,
        objects,
        { adopt, stage, hasImage: image !== undefined },
        find,
      );
      if (!fitted) return {};
      const pins = stage && fitted.isRevised ? { before: 'composition', staging } : undefined;
      return { ...installationOf(composition, fitted), notes: fitted.notes, pins };
    },
  };
}

const functionInstallation = (manifest: Manifest): Installation => ({
  name: manifest.metadata.name,
  kind: FUNCTION_INSTALLATION,
  objects: [{ id: 'function', manifest }],
});

/**
 * What Crossplane needs in order to serve these compositions from one function. The Function and each kind are
 * installations of their own, so that installing one never prunes another.
 */
export function toInstallations(compositions: readonly Composition[], options: DefinitionOptions = {}): Installation[] {
  const served = [...servedKinds(compositions).values()];
  const [first] = served;
  if (!first) return [];

  const { image, stage } = options;
  const usualName = functionNameOf(first, options);
  const functionName = stage && image !== undefined ? stagedName(usualName, image) : usualName;
  const kinds = served.map((composition) => kindInstallation(composition, functionName, options));
  if (image === undefined) return kinds;

  const plain = toFunction(first, { functionName, image });
  const manifest = stage ? asStaged(plain) : plain;
  const fit = async (find: Find): Promise<Installation> =>
    functionInstallation(await withInheritedSettings(manifest, usualName, find));
  return [{ ...functionInstallation(manifest), fit }, ...kinds];
}
