import type { ListedInstance, Project } from '../project.js';
import { checkClaims } from './claims.js';
import { type Definitions, definitionsFor } from './definitions.js';
import { type Examined, type ExamineOptions, examine } from './examine.js';
import type { Findings } from './findings.js';
import { breachesOf, reachOfPolicies } from './policies.js';

export interface Checked {
  /** In the project's order, without those that could not be traced. */
  readonly examined: readonly Examined[];
  readonly definitions: readonly Definitions[];
}

function checkPolicies({ policies }: Project, examined: Examined, findings: Findings): void {
  if (policies.length === 0) return;
  const { instance, members, hooks, customResource } = examined;
  for (const member of [...members, ...hooks]) findings.add(instance.id, ...breachesOf(policies, member, examined));
  if (customResource) findings.note(instance.id, reachOfPolicies(examined));
}

/** Traces these instances, and adds to `findings` all that can be found wrong before anything is written. */
export async function checkInstances(
  project: Project,
  instances: readonly ListedInstance[],
  options: ExamineOptions,
  findings: Findings,
): Promise<Checked> {
  const attempts = instances.map((instance) =>
    examine(instance, options).catch((thrown: unknown) => ({ instance, thrown })),
  );
  const examined: Examined[] = [];
  for (const attempt of await Promise.all(attempts)) {
    if ('thrown' in attempt) {
      findings.addThrown(attempt.instance.id, attempt.thrown);
      continue;
    }
    examined.push(attempt);
    checkPolicies(project, attempt, findings);
  }
  const definitions = definitionsFor(examined, findings);
  checkClaims(examined, definitions, findings);
  return { examined, definitions };
}
