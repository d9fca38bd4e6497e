import { type Backend, survey } from '@trivet/core/backend';
import { applySetId, PART_OF } from './identity.js';

/** The direct back end, for `check` and for `@trivet/fleet`. It has nothing to install: `connect` applies the objects. */
export const backend: Backend = {
  name: 'direct',
  honours: ['keep', 'protect', 'shared'],
  check: (composition, options) => survey(composition, backend, options).warnings,
  definitions: () => [],
  instance: () => undefined,
  selector: ({ name, namespace = 'default' }) => ({ [PART_OF]: applySetId({ name, namespace }) }),
};
