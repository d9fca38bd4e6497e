import { type Dependencies, order, reverse } from './order.js';

/** What became of one node. A skipped node never started. */
export type Outcome<Result> =
  | { readonly state: 'done'; readonly value: Result }
  | { readonly state: 'failed'; readonly error: unknown }
  | { readonly state: 'skipped' };

export interface ScheduleOptions {
  /** The most tasks that run at once. Unbounded by default. */
  readonly concurrency?: number;
  /** Once it aborts, no further task starts. */
  readonly signal?: AbortSignal;
  /** After a failure, go on with the nodes that do not depend on it. By default the first failure aborts the rest. */
  readonly keepGoing?: boolean;
}

/**
 * Runs `task` for every node, each as soon as its own dependencies are done.
 *
 * Resolves once no task is running, with the outcomes in the order that they came about; skipped nodes come last.
 * It rejects only for a cycle or a bad option, before anything starts. Tasks should stop when their signal aborts.
 *
 * @example
 * ```ts
 * import { schedule } from '@trivet/graph';
 *
 * const graph = new Map([['web', ['db']], ['db', []]]);
 * const outcomes = await schedule(graph, async (node) => `${node} is up`, { concurrency: 4 });
 * console.log(outcomes.get('web')); // { state: 'done', value: 'web is up' }
 * ```
 */
export async function schedule<Node, Result>(
  graph: Dependencies<Node>,
  task: (node: Node, signal: AbortSignal) => Result | Promise<Result>,
  { concurrency = Number.POSITIVE_INFINITY, signal, keepGoing = false }: ScheduleOptions = {},
): Promise<Map<Node, Outcome<Result>>> {
  if (!(concurrency >= 1)) throw new RangeError(`Concurrency must be at least 1, not ${concurrency}.`);
  const nodes = order(graph);
  const dependents = reverse(graph);
  const unmet = new Map(nodes.map((node) => [node, graph.get(node)?.filter((other) => graph.has(other)).length ?? 0]));
  const queue = nodes.filter((node) => unmet.get(node) === 0);
  let next = 0;
  const outcomes = new Map<Node, Outcome<Result>>();

  const stop = new AbortController();
  const forwardAbort = (): void => stop.abort(signal?.reason);
  if (signal?.aborted) forwardAbort();
  signal?.addEventListener('abort', forwardAbort);

  const attempt = async (node: Node): Promise<void> => {
    try {
      outcomes.set(node, { state: 'done', value: await task(node, stop.signal) });
    } catch (error) {
      outcomes.set(node, { state: 'failed', error });
      if (!keepGoing) stop.abort(error);
      return;
    }
    for (const dependent of dependents.get(node) ?? []) {
      const left = (unmet.get(dependent) ?? 0) - 1;
      unmet.set(dependent, left);
      if (left === 0) queue.push(dependent);
    }
  };

  await new Promise<void>((idle) => {
    let running = 0;
    const fill = (): void => {
      while (running + 1 <= concurrency && next < queue.length && !stop.signal.aborted) {
        running++;
        void attempt(queue[next++] as Node).then(() => {
          running--;
          fill();
        });
      }
      if (running === 0) idle();
    };
    fill();
  });

  signal?.removeEventListener('abort', forwardAbort);
  for (const node of nodes) if (!outcomes.has(node)) outcomes.set(node, { state: 'skipped' });
  return outcomes;
}
