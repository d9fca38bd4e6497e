// How Crossplane and this function together treat a composite and its objects.
import type { Manifest } from '@trivet/core';
import type { Reconciler } from '@trivet/core/backend';
import { composedBy, HOW_TO_UNPROTECT, holdingOf, isProtected } from '@trivet/core/kubernetes';
import { isPaused, settingOf } from './composite.js';
import { digestOn } from './pipeline/digest.js';
import { graphOf } from './pipeline/graph-cache.js';
import { hydrate } from './pipeline/hydrate.js';
import { usersSpecOf } from './pipeline/instance.js';
import { formerIdOf, KEY_ANNOTATION } from './pipeline/key.js';
import { servedKinds } from './served.js';

type Owner = {
  readonly kind: string;
  readonly name: string;
  readonly controller?: boolean;
};

const keyOf = ({ metadata }: Manifest): string => metadata.annotations?.[KEY_ANNOTATION] ?? metadata.name;

export const reconciler: Reconciler = {
  manager: /^apiextensions\.crossplane\.io\/composed/,
  marks:
    /^(crossplane\.io\/(composite|claim-name|claim-namespace|composition-resource-name)|trivet\.dev\/(digest|in-place-of))$/,

  claims: (composite) => ['compositionRef', 'resourceRefs'].some((field) => settingOf(composite, field) !== undefined),

  specOf: usersSpecOf,

  objectsOf: (composite) => ({ refs: composedBy(composite) }),

  idOf: (object) => (keyOf(object).startsWith('usage:') ? undefined : formerIdOf(keyOf(object))),

  whyIdle(composite) {
    if (isPaused(composite)) {
      return 'It is paused, so its objects change only once it is resumed.';
    }
    if (settingOf(composite, 'compositionUpdatePolicy') !== 'Manual') return undefined;
    return 'It stays on its revision until it is moved, but a new image under the same Function reaches it at once.';
  },

  whyDetached(composite, definitions) {
    const used = settingOf(composite, 'compositionRef', 'name');
    const ours = definitions.find(({ kind }) => kind === 'Composition')?.metadata.name;
    const isDetached = used !== undefined && ours !== undefined && used !== ours;
    return isDetached ? `It uses the Composition ${used}, so its objects change only once it uses ${ours}.` : undefined;
  },

  trace(composition, composite, objects) {
    const resources = Object.fromEntries(objects.map((resource) => [keyOf(resource), { resource }]));
    const request = { observed: { composite: { resource: composite }, resources } };
    return graphOf(hydrate(servedKinds(composition), request)).graph;
  },

  whyKept(object) {
    if (isProtected(object)) return `it is protected; to delete it, ${HOW_TO_UNPROTECT}`;
    // What another function made is left to the other steps of the pipeline, and goes if there are none.
    const isKept = holdingOf(object) !== undefined && digestOn(object) !== undefined;
    return isKept ? 'it may hold data, so it stays until you delete it or the composite' : undefined;
  },

  whyNotTaken({ metadata }) {
    const owner = ((metadata.ownerReferences ?? []) as Owner[]).find(({ controller }) => controller);
    return owner && `the ${owner.kind} ${owner.name} controls it`;
  },

  fixForVersions: (versions) =>
    `Add formerVersions: [${versions.map((each) => `'${each}'`).join(', ')}] to the definition.`,
};
