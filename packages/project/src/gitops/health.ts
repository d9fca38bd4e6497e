// Which rules of the readiness table a tool is told of. It has its own for the built-in kinds.
import { groupKind, isBuiltIn, type Typed } from '@trivet/core/kubernetes';
import { type Readiness, readinessFor, type Test } from '@trivet/core/readiness';
import type { Findings } from '../check/findings.js';
import { refuseItem } from './items.js';
import type { Item } from './model.js';

/** A rule as a tool takes it. Unless an object is ready, it has failed if any of `failures` passes. */
export interface HealthCheck extends Typed {
  readonly requirements: readonly Test[];
  readonly failures: readonly Test[];
}

const isAlwaysMet = ({ current, requirements, custom }: Readiness): boolean =>
  !current && !custom && requirements.length === 0;

/** Whether it was told to be ready once it exists, though its kind has a rule that a tool is likely to have too. */
export function isLoosened({ manifest, readiness }: Item): boolean {
  const usual = readinessFor(manifest);
  return isAlwaysMet(readiness) && !isAlwaysMet(usual) && !usual.isGuess;
}

/** Those that another item was told to wait for. */
export const awaitedAmong = (items: readonly Item[]): Set<Item> =>
  new Set(items.flatMap(({ after }) => after.filter(({ cause }) => cause === 'dependsOn').map(({ item }) => item)));

function healthCheckFor({ apiVersion, kind }: Typed, { current, requirements, failures }: Readiness): HealthCheck {
  const fresh = current ? [current] : [];
  // What only code can tell to be final is waited for instead.
  const printable = failures.filter(({ isFinal }) => !isFinal);
  return {
    apiVersion,
    kind,
    requirements: [...fresh, ...requirements.map(({ test }) => test)],
    failures: printable.map(({ test }): Test => (current ? { is: 'all', tests: [current, test] } : test)),
  };
}

/** One check for each custom kind among these items. */
export function healthChecksFor(items: readonly Item[]): HealthCheck[] {
  const checks = new Map<string, HealthCheck>();
  for (const { manifest, readiness } of items) {
    if (isBuiltIn(manifest.apiVersion) || isAlwaysMet(readiness)) continue;
    checks.set(groupKind(manifest), healthCheckFor(manifest, readiness));
  }
  return [...checks.values()];
}

export function refuseReadinessFunctions(items: readonly Item[], tool: string, findings: Findings): void {
  for (const item of items.filter(({ readiness }) => readiness.custom)) {
    const problem = `${tool} cannot run a function that tells when this is ready.`;
    refuseItem(findings, item, problem, 'Take its readyWhen or readiness out, or go through a controller with via.');
  }
}
