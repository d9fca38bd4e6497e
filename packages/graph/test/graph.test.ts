import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CycleError, order, reverse, schedule } from '../src/index.js';

const seeded = { seed: 1, numRuns: 200 };
const graphOf = (edges) => new Map(Object.entries(edges));
const chain = (length) => new Map(Array.from({ length }, (_, i) => [i, i + 1 < length ? [i + 1] : []]));
const anyGraph = fc
  .array(fc.array(fc.nat(11), { maxLength: 3 }), { maxLength: 12 })
  .map((rows) => new Map(rows.map((row, node) => [node, row])));
const acyclic = anyGraph.map((graph) => new Map([...graph].map(([node, row]) => [node, row.filter((n) => n > node)])));

describe('order', () => {
  it('keeps the given order where dependencies allow', () => {
    expect(order(graphOf({ a: [], b: ['d'], c: [], d: [] }))).toEqual(['a', 'd', 'b', 'c']);
  });

  it('reports a cycle by its path alone', () => {
    expect(() => order(graphOf({ lead: ['a'], a: ['b'], b: ['a'] }))).toThrow('cycle: a -> b -> a');
  });

  it('gives a valid order or a real cycle for any graph', () => {
    const property = fc.property(anyGraph, (graph) => {
      let sorted: number[];
      try {
        sorted = order(graph);
      } catch (error) {
        if (!(error instanceof CycleError)) throw error;
        expect(error.path[0]).toBe(error.path.at(-1));
        for (const [i, node] of error.path.slice(0, -1).entries()) expect(graph.get(node)).toContain(error.path[i + 1]);
        return;
      }
      expect(new Set(sorted)).toEqual(new Set(graph.keys()));
      for (const [node, row] of graph)
        for (const n of row) expect(sorted.indexOf(n)).toBeLessThan(sorted.indexOf(node));
    });
    fc.assert(property, seeded);
  });

  it('reverses edges', () => {
    expect(reverse(graphOf({ a: ['b', 'gone'], b: [] }))).toEqual(graphOf({ a: [], b: ['a'] }));
  });
});

describe('schedule', () => {
  it('runs every node once, after its dependencies and within the bound', async () => {
    const property = fc.asyncProperty(acyclic, fc.integer({ min: 1, max: 4 }), async (graph, concurrency) => {
      const finished = [];
      let running = 0;
      const task = async (node) => {
        expect(++running).toBeLessThanOrEqual(concurrency);
        expect(finished).toEqual(expect.arrayContaining(graph.get(node).filter((n) => graph.has(n))));
        for (let i = 0; i < node % 3; i++) await tick();
        running--;
        finished.push(node);
      };
      const outcomes = await schedule(graph, task, { concurrency });
      expect([...outcomes.values()].filter(({ state }) => state !== 'done')).toEqual([]);
      expect(finished).toHaveLength(graph.size);
    });
    await fc.assert(property, seeded);
  });

  it('does not hold a node back for an unrelated slow one', async () => {
    let release = () => {};
    const slow = new Promise<void>((resolve) => {
      release = resolve;
    });
    const tasks = { slow: () => slow, fast: () => {}, afterFast: () => release() };
    const outcomes = await schedule(graphOf({ slow: [], fast: [], afterFast: ['fast'] }), (node) => tasks[node]());
    expect([...outcomes.values()].map(({ state }) => state)).toEqual(['done', 'done', 'done']);
  });

  it.each([
    [false, 'skipped'],
    [true, 'done'],
  ])('with keepGoing %s, a failure leaves unrelated nodes %s', async (keepGoing, state) => {
    const task = (node) => (node === 'bad' ? Promise.reject(new Error('no')) : node);
    const outcomes = await schedule(graphOf({ bad: [], after: ['bad'], other: [] }), task, {
      concurrency: 1,
      keepGoing,
    });
    expect(['bad', 'after', 'other'].map((node) => outcomes.get(node).state)).toEqual(['failed', 'skipped', state]);
  });

  it('passes an abort to running tasks and starts no more', async () => {
    const controller = new AbortController();
    const task = (_, signal) =>
      new Promise((resolve) => signal.addEventListener('abort', () => resolve(signal.reason)));
    const run = schedule(graphOf({ a: [], b: ['a'] }), task, { signal: controller.signal });
    controller.abort('enough');
    expect([...(await run).values()]).toEqual([{ state: 'done', value: 'enough' }, { state: 'skipped' }]);
  });

  it('takes a chain of 50,000 nodes', async () => {
    const outcomes = await schedule(chain(50_000), (node) => node);
    expect([...outcomes].at(-1)).toEqual([0, { state: 'done', value: 0 }]);
  });
});
