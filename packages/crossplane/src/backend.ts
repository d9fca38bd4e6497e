import type { Backend } from '@trivet/core/backend';
import { toComposite } from './emit/composition.js';
import { XRD } from './emit/existing-xrd.js';
import { type DefinitionOptions, toInstallations } from './emit/installations.js';
import { toXrd } from './emit/xrd.js';
import { handover } from './handover.js';
import { reconciler } from './reconciler.js';
import { SUPPORT } from './refusals.js';
import { staging } from './staging.js';

/** The Crossplane back end, for `check` and for `@trivet/fleet`. */
export const backend: Backend<DefinitionOptions> = {
  ...SUPPORT,
  controller: { title: 'Crossplane', type: XRD, reconciler, handover, staging },

  check(composition, options) {
    toXrd(composition, options);
    return [];
  },

  definitions: toInstallations,

  instance: (composition, instance) => ({ id: 'composite', manifest: toComposite(composition, instance) }),

  selector: ({ name }) => ({ 'crossplane.io/composite': name }),
};
