// What the plans of all back ends do alike for one instance.
import { TrivetError } from '@trivet/core';
import type { Objection } from '@trivet/core/backend';
import type { DiffEntry, ProgressEvent } from '@trivet/direct';
import { allSettledOrThrow, createLimit } from '@trivet/direct/reading';
import { withReplacements } from './replacements.js';
import type { InstancePlan } from './types.js';

/** Enough to hide the latency of requests. Each holds a graph in memory. */
const AT_ONCE = 16;

/** These say that the cluster could not be read, and nothing about an instance. */
const FAILURES = ['credentials', 'forbidden', 'kubeconfig', 'rejected', 'timeout', 'tls', 'unreachable'];

/** Whoever plans has changed the schema, and not the spec. */
const FIX_FOR_SPEC = 'Let the schema allow this, or change the instance first. For a renamed field, use formerFields.';

export type Foresight = Pick<InstancePlan, 'entries' | 'unchanged' | 'problems' | 'notes'>;

/** Plans a few instances at a time, and starts no more once one has failed. */
export async function planEach<Item>(
  items: readonly Item[],
  plan: (item: Item) => Promise<InstancePlan | undefined>,
): Promise<InstancePlan[]> {
  const limit = createLimit(AT_ONCE);
  let hasFailed = false;
  const work = items.map((item) => limit(async () => (hasFailed ? undefined : plan(item))));
  const plans = await allSettledOrThrow(work, () => {
    hasFailed = true;
  });
  return plans.filter((each) => each !== undefined);
}

function objectionFrom(error: unknown): Objection {
  if (!(error instanceof TrivetError) || FAILURES.includes(error.code)) throw error;
  const { code, id, source, options } = error;
  const fix = code === 'invalid-spec' && id === undefined ? FIX_FOR_SPEC : error.fix;
  const place = [source && `${source.file}:${source.line}`, id].filter(Boolean);
  return { code, problem: [...place, error.problem].join(': '), fix, options };
}

/** Runs the comparison of one instance. What the new code refuses is a problem of that instance, and no failure. */
export async function foresee(
  compare: (onEvent: (event: ProgressEvent) => void) => Promise<readonly DiffEntry[] | undefined>,
): Promise<Foresight | undefined> {
  const notes: string[] = [];
  try {
    const all = await compare((event) => event.type === 'warning' && notes.push(event.message));
    if (!all) return undefined;
    const changing = all.filter(({ action }) => action !== 'unchanged');
    return { entries: withReplacements(changing), unchanged: all.length - changing.length, problems: [], notes };
  } catch (error) {
    return { entries: [], unchanged: 0, problems: [objectionFrom(error)], notes };
  }
}
