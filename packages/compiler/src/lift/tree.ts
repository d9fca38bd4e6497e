import type { AnyNode, Pattern } from 'acorn';

const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value;

/** The children of a node in source order. A shorthand property has one, not two in the same place. */
export function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property' && node.shorthand) return [node.value];
  const children = Object.values(node).flat().filter(isNode);
  return children
    .sort((a, b) => a.start - b.start)
    .filter((child, index) => child.start >= (children[index - 1]?.end ?? 0));
}

export type Parents = ReadonlyMap<AnyNode, AnyNode>;

export function parentsIn(root: AnyNode): Parents {
  const parents = new Map<AnyNode, AnyNode>(childrenOf(root).map((child) => [child, root]));
  // A loop over a Map also visits what is added meanwhile, so this walks the whole tree without recursion.
  for (const node of parents.keys()) for (const child of childrenOf(node)) parents.set(child, node);
  return parents;
}

export const unwrap = (node: AnyNode): AnyNode =>
  node.type === 'ParenthesizedExpression' ? unwrap(node.expression) : node;

export const isFunction = (node: AnyNode): node is AnyNode & { params: Pattern[]; body: AnyNode } => 'params' in node;

/** Whether `node` awaits or yields, and so cannot move into a callback. */
export const suspends = (node: AnyNode): boolean =>
  node.type === 'AwaitExpression' ||
  node.type === 'YieldExpression' ||
  (!isFunction(node) && childrenOf(node).some(suspends));

/** What an assignment, `++` or `--` changes. */
export function targetOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  return node.type === 'UpdateExpression' ? node.argument : undefined;
}

/** The variables that a pattern binds or assigns. */
export function namesIn(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => namesIn(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn);
    case 'AssignmentPattern':
      return namesIn(pattern.left);
    case 'RestElement':
      return namesIn(pattern.argument);
    case 'ParenthesizedExpression':
      return namesIn(pattern.expression);
    default:
      return [];
  }
}
