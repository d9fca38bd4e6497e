// Helm never talks to the cluster here: it would need credentials of its own, and would refuse objects that are not
// Helm's. Instead the answers are written into the chart. A `lookup` that has none yet fails with its arguments, so that
// the answer can be fetched and the chart rendered again.
import { TrivetError } from '@trivet/core';
import type { Query } from '@trivet/core/backend';
import { decodeBase64 } from '@trivet/core/kubernetes';
import { goExpression, type Replacement } from '../program/rewrite-calls.js';
import type { Variation } from '../program/variant.js';

/** What a chart sees of a cluster. */
export interface Sight {
  /** All that `.Capabilities.APIVersions.Has`. Helm's flag can only add to a list of its own, which has removed versions too. */
  readonly served: readonly string[];
  /** By a lookup's arguments, as JSON. Without this, lookups find nothing. */
  readonly answers?: Readonly<Record<string, object>> | undefined;
}

const UNANSWERED = /trivet\.lookup\[([\w+/=]+)\]/;

export function seeing({ served, answers }: Sight): Variation {
  const has: Replacement = { pipeline: 'include "trivet.has" | eq "true"' };
  // A helper can give only text, so the answers stand at each call.
  const lookup = answers && { pipeline: `include "trivet.lookup" | get ${goExpression(answers)}` };
  const helpers = `
{{- define "trivet.has" }}{{ has (first .) ${goExpression(served)} }}{{ end }}
{{- define "trivet.lookup" }}
  {{- if not (has (toJson .) ${goExpression(Object.keys(answers ?? {}))}) }}
    {{- toJson . | b64enc | printf "trivet.lookup[%s]" | fail }}
  {{- end }}
  {{- toJson . }}
{{- end }}`;
  const rewriter = (name: string): Replacement | undefined => {
    if (name === 'lookup') return lookup;
    return name.endsWith('.APIVersions.Has') ? has : undefined;
  };
  return { rewriter: () => rewriter, helpers };
}

/** The lookup for which a rendering has failed, if that is why. */
export function unansweredIn(error: unknown): { readonly key: string; readonly query: Query } | undefined {
  const encoded = error instanceof TrivetError ? UNANSWERED.exec(error.problem)?.[1] : undefined;
  if (!encoded) return undefined;
  const key = decodeBase64(encoded);
  const [apiVersion, kind, namespace, name] = JSON.parse(key);
  return { key, query: { apiVersion, kind, namespace: namespace || undefined, name: name || undefined } };
}
