import { createClient } from '@trivet/client';
import { loadComposition } from '@trivet/compiler';
import type { Composition } from '@trivet/core';
import { schedule } from '@trivet/graph';
import type { Case } from './case.js';
import type { Driver, Run } from './driver.js';
import { type Opened, type Outcome, runCase } from './run-case.js';

export interface SuiteOptions extends Partial<Pick<Run, 'kubeconfig' | 'context' | 'timeoutMs'>> {
  /** How many cases run at a time. Four by default. */
  readonly concurrency?: number;
  readonly onOutcome?: (outcome: Outcome) => void;
}

export async function runSuite(
  cases: readonly Case[],
  drivers: readonly Driver[],
  options: SuiteOptions,
): Promise<Outcome[]> {
  const { kubeconfig, context, timeoutMs = 120_000, concurrency = 4, onOutcome } = options;
  const compositions = new Map<string, Composition>();
  for (const { file } of cases)
    compositions.set(file, compositions.get(file) ?? (await loadComposition<Composition>(file)));
  const client = await createClient({ kubeconfig, context });
  const run = { client, kubeconfig, context, timeoutMs, compositions: [...compositions.values()] };

  const backEnds: Opened[] = [];
  try {
    for (const driver of drivers) backEnds.push({ driver, session: await driver.open(run) });
    const results = await schedule(
      new Map(cases.map((subject) => [subject, []])),
      async (subject) => {
        const outcomes = await runCase(subject, compositions.get(subject.file) as Composition, backEnds, run);
        for (const outcome of outcomes) onOutcome?.(outcome);
        return outcomes;
      },
      { concurrency },
    );
    return [...results.values()].flatMap((result) => {
      if (result.state === 'failed') throw result.error;
      return result.state === 'done' ? result.value : [];
    });
  } finally {
    for (const { session } of backEnds) if ('close' in session) await session.close();
    client.close();
  }
}
