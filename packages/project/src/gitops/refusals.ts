// What files cannot hold, whichever tool applies them.
import { type Path, TrivetError } from '@trivet/core';
import { checkSupport, type Declaration, describeWait, type ResolvedMember } from '@trivet/core/backend';
import { formatPath, valueAt } from '@trivet/core/data';
import { Masker } from '@trivet/core/kubernetes';
import { specSecretsOf, textsIn } from '@trivet/core/secrets';
import type { Definitions } from '../check/definitions.js';
import type { Examined } from '../check/examine.js';
import type { Findings } from '../check/findings.js';

const FILES = { name: 'rendered files', honours: ['keep', 'protect', 'shared'] } as const;

const THROUGH_A_CONTROLLER = {
  fix: "Go through a controller, with `via: 'kro'` or `via: 'crossplane'`: the files then hold its definitions and one custom resource.",
  options: ["via: 'kro'", "via: 'crossplane'"],
};

/** What a resource takes from the cluster: a value, whether something is ready, or just that an external is there. */
function liveInputsOf({ graph, members }: Examined, { id }: Declaration): string[] {
  const fromEdges = graph.edgesOf(id).flatMap(({ source, cause, path }) => {
    if (cause === 'read') return formatPath(path, source);
    const isWaitForOther = cause === 'dependsOn' && graph.declarations.get(source)?.role === 'external';
    return cause === 'readiness' || isWaitForOther ? `whether ${source} is ready` : [];
  });
  if (fromEdges.length > 0) return [...new Set(fromEdges)];
  // Such as the values of a generated Secret.
  const own = members.filter(({ declaration }) => declaration.id === id);
  return own.flatMap((member) => (member.state === 'blocked' ? member.waits.map(describeWait) : []));
}

export function refuseLiveValues(examined: Examined, findings: Findings): void {
  const { instance, graph } = examined;
  try {
    checkSupport(graph, FILES);
  } catch (error) {
    findings.addThrown(instance.id, error);
    return;
  }
  for (const declaration of graph.declarations.values()) {
    const inputs = declaration.role === 'resource' ? liveInputsOf(examined, declaration) : [];
    if (inputs.length === 0) continue;
    const { id, site } = declaration;
    const problem = `It needs what only a cluster knows: ${inputs.join(', ')}.`;
    findings.add(instance.id, new TrivetError('unresolved', problem, { ...THROUGH_A_CONTROLLER, id, site }));
  }
}

function secretInFile(what: string, { id, declaration }: Partial<ResolvedMember> = {}): TrivetError {
  const fix =
    'Read the value from a Secret that the cluster gets another way, as from a SealedSecret or an ExternalSecret. ' +
    'To write it all the same, as before encrypting the files, use `includeSecrets: true`.';
  const place = declaration ? { id, site: declaration.site } : { source: undefined };
  const problem = `${what} would be written in the clear.`;
  return new TrivetError('secret-in-file', problem, { fix, options: ['includeSecrets: true'], ...place });
}

/** An empty value is a placeholder for a controller to fill in. */
function describeFilled(value: unknown, paths: readonly Path[], root?: string): string | undefined {
  const filled = paths.filter((path) => (valueAt(value, path) ?? '') !== '').map((path) => formatPath(path, root));
  return filled.length > 0 ? `The secret value of ${[...new Set(filled)].join(', ')}` : undefined;
}

export function refuseSecrets(examined: Examined, definitions: readonly Definitions[], findings: Findings): void {
  const { instance, graph, members, spec, secrets, customResource } = examined;
  if (!customResource) {
    for (const member of members.filter((each) => each.state === 'resolved')) {
      const what = describeFilled(member.manifest, member.sensitive);
      if (what) findings.add(instance.id, secretInFile(what, member));
    }
    return;
  }

  const inSpec = describeFilled(spec, specSecretsOf(graph, spec, secrets).fields, 'spec');
  if (inSpec) {
    findings.add(instance.id, secretInFile(inSpec));
    return;
  }
  // kro's definition has the body's constants in it.
  const masker = new Masker();
  masker.conceal(secrets);
  const { installations = [] } = definitions.find(({ users }) => users.includes(examined)) ?? {};
  for (const { manifest } of installations.flatMap(({ objects }) => objects)) {
    const holdsSecret = textsIn(manifest.spec).some(({ text }) => masker.foundIn(text).length > 0);
    if (holdsSecret) findings.add(instance.id, secretInFile(`A Secret's value in the ${manifest.kind}`));
  }
}
