// Crossplane's own kinds and its providers', as things that any back end may deploy.
import { explain, failsOn, isNotDenied, isNotStale, needs } from './conditions.js';
import { all, type Rule } from './rule.js';

/** Each provider has these in a group of its own. */
export const isProviderConfig = (kind: string): boolean => /^(?:Cluster)?ProviderConfig(?:Usage)?$/.test(kind);

/** A provider never gives its config a `Ready`. Another operator's kind of that name may have one, and is believed. */
export const PROVIDER_CONFIG: Rule = {
  requirements: [{ ...needs('Ready'), test: isNotDenied('Ready') }],
  failures: [],
};

/** Needs conditions that carry their own generation, where the status as a whole has none. */
export const freshConditions = (...types: string[]): Rule => ({
  current: all(...types.map(isNotStale)),
  requirements: types.map((type) => needs(type)),
  failures: [],
});

/** How a registry says that it has no such image. Any other refusal may pass, as when a pull secret is on its way. */
const NO_SUCH_IMAGE = /MANIFEST_UNKNOWN|NAME_UNKNOWN|NOT_FOUND|404 Not Found/;

export const PACKAGE: Rule = {
  ...freshConditions('Installed', 'Healthy'),
  failures: [
    { ...failsOn('Installed', 'False'), isFinal: (object) => NO_SUCH_IMAGE.test(explain(object, 'Installed')) },
  ],
};
