import type { Manifest } from '@trivet/core';
import type { ResolvedMember } from '@trivet/core/backend';
import type { Fetched, FunctionRequest, FunctionResponse, ResourceSelector } from '../protocol.js';
import { isManifest } from './hydrate.js';

/** Turns externals into required resources, and finds Crossplane's answers to them. */
export class Externals {
  /** Something has been asked for and not yet answered, so Crossplane will call again and discard this response. */
  awaitsAnswers = false;
  private readonly selectors: Record<string, ResourceSelector> = {};

  constructor(private readonly request: FunctionRequest) {}

  /** The objects that match, or nothing while they have not been fetched. */
  require({ manifest, identity }: ResolvedMember): Manifest[] | undefined {
    const { apiVersion, kind, metadata } = manifest;
    const { namespace, labels = {} } = metadata;
    const match = identity ? { matchName: identity.name } : { matchLabels: { labels } };
    // The key spells out the selector, so that an answer to an earlier one is never taken for an answer to this one.
    const what = identity?.name ?? `?${new URLSearchParams(labels)}`;
    const key = `${apiVersion}/${kind}/${namespace ?? ''}/${what}`;
    this.selectors[key] = { apiVersion, kind, ...match, ...(namespace && { namespace }) };

    const answer = this.request.requiredResources?.[key] ?? this.request.extraResources?.[key];
    this.awaitsAnswers ||= !answer;
    // Crossplane 1.20 knows no namespace in a selector.
    return answer && objectsIn(answer).filter((object) => !namespace || object.metadata.namespace === namespace);
  }

  requirements(): FunctionResponse['requirements'] {
    const { selectors } = this;
    if (Object.keys(selectors).length === 0) return undefined;
    const isCurrent = this.request.meta?.capabilities?.includes('required-resources');
    return isCurrent ? { resources: selectors } : { resources: selectors, extraResources: selectors };
  }
}

const objectsIn = ({ items = [] }: Fetched[string]): Manifest[] =>
  items.map((item) => item.resource).filter(isManifest);
