/** Each node with the nodes that come before it. A dependency that is not itself a key is ignored. */
export type Dependencies<Node> = ReadonlyMap<Node, readonly Node[]>;

/**
 * The graph has a cycle. Each node of `path` depends on the next, and the last is the first again.
 *
 * @example
 * ```ts
 * import { CycleError, order } from '@trivet/graph';
 *
 * try {
 *   order(new Map([['a', ['b']], ['b', ['a']]]));
 * } catch (error) {
 *   if (error instanceof CycleError) console.log(error.path); // ['a', 'b', 'a']
 * }
 * ```
 */
export class CycleError<Node = unknown> extends Error {
  override readonly name = 'CycleError';
  readonly code = 'cycle';

  constructor(readonly path: readonly Node[]) {
    super(`Dependency cycle: ${path.map(String).join(' -> ')}`);
  }
}

/**
 * Lists the nodes so that each follows its dependencies, and otherwise in the map's order.
 * Throws a {@link CycleError} if there is no such order.
 *
 * @example
 * ```ts
 * import { order } from '@trivet/graph';
 *
 * console.log(order(new Map([['web', ['db']], ['db', []]]))); // ['db', 'web']
 * ```
 */
export function order<Node>(graph: Dependencies<Node>): Node[] {
  const done = new Set<Node>();
  const open = new Set<Node>();
  // An explicit stack, since a chain may be longer than the call stack is deep.
  const stack: { node: Node; rest: Iterator<Node> }[] = [];

  const enter = (node: Node): void => {
    const dependencies = graph.get(node);
    if (!dependencies || done.has(node)) return;
    if (open.has(node)) {
      const trail = [...open];
      throw new CycleError([...trail.slice(trail.indexOf(node)), node]);
    }
    open.add(node);
    stack.push({ node, rest: dependencies.values() });
  };

  for (const root of graph.keys()) {
    enter(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const next = top.rest.next();
      if (next.done) {
        stack.pop();
        open.delete(top.node);
        done.add(top.node);
      } else {
        enter(next.value);
      }
    }
  }
  return [...done];
}

/**
 * Turns every edge around: each node with the nodes that depend on it.
 *
 * @example
 * ```ts
 * import { reverse } from '@trivet/graph';
 *
 * console.log(reverse(new Map([['web', ['db']], ['db', []]])).get('db')); // ['web']
 * ```
 */
export function reverse<Node>(graph: Dependencies<Node>): Dependencies<Node> {
  const dependents = new Map<Node, Node[]>();
  for (const node of graph.keys()) dependents.set(node, []);
  for (const [node, dependencies] of graph) {
    for (const dependency of dependencies) dependents.get(dependency)?.push(node);
  }
  return dependents;
}
