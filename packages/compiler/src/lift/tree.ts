import type { AnyNode, Pattern } from 'acorn';

const isNode = (value: unknown): value is AnyNode => typeof value === 'object' && value !== null && 'type' in value;

/** The children of a node in source order. A shorthand property has one, not two in the same place. */
export function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property' && node.shorthand) return [node.value];
  const children: AnyNode[] = [];
  for (const value of Object.values(node)) {
    if (isNode(value)) children.push(value);
    else if (Array.isArray(value)) for (const item of value) if (item) children.push(item);
  }
  if (children.length < 2) return children;
  // An import without a new name has the same node twice.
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

export type FunctionNode = AnyNode & { params: Pattern[]; body: AnyNode };

export const isFunction = (node: AnyNode): node is FunctionNode => 'params' in node;

/** `node` and all that is in it. */
export const descendantsOf = (node: AnyNode): AnyNode[] => [node, ...parentsIn(node).keys()];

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
