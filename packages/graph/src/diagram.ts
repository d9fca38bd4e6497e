/** A graph to draw. Ids and labels may be any text, and a line break in a label is kept. */
export interface Diagram {
  readonly nodes: readonly { readonly id: string; readonly label: string; readonly dashed?: boolean }[];
  readonly edges: readonly { readonly from: string; readonly to: string; readonly label: string }[];
}

const mermaidText = (text: string): string =>
  `"${text.replace(/[^\w .,:/@()[\]\n-]/gu, (character) => `#${character.codePointAt(0)};`).replaceAll('\n', '<br>')}"`;

/**
 * Prints a Mermaid flowchart.
 *
 * @example
 * ```ts
 * import { toMermaid } from '@trivet/graph';
 *
 * const nodes = [{ id: 'db', label: 'Database' }, { id: 'web', label: 'Web' }];
 * console.log(toMermaid({ nodes, edges: [{ from: 'web', to: 'db', label: 'reads' }] }));
 * ```
 */
export function toMermaid({ nodes, edges }: Diagram): string {
  // Mermaid has no way to quote an id, so nodes are numbered.
  const numbers = new Map<string, number>();
  const name = (id: string): string => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return `n${numbers.get(id)}`;
  };
  const lines = [
    ...nodes.map(({ id, label }) => `${name(id)}[${mermaidText(label)}]`),
    ...edges.map(({ from, to, label }) => `${name(from)} -->${label && `|${mermaidText(label)}|`} ${name(to)}`),
    ...nodes.filter(({ dashed }) => dashed).map(({ id }) => `style ${name(id)} stroke-dasharray: 4`),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

const dotText = (text: string): string =>
  `"${text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;').replaceAll('\n', '\\n')}"`;

/**
 * Prints a Graphviz digraph.
 *
 * @example
 * ```ts
 * import { toDot } from '@trivet/graph';
 *
 * const nodes = [{ id: 'db', label: 'Database' }, { id: 'web', label: 'Web' }];
 * console.log(toDot({ nodes, edges: [{ from: 'web', to: 'db', label: 'reads' }] }));
 * ```
 */
export function toDot({ nodes, edges }: Diagram): string {
  const lines = [
    'rankdir=LR',
    'node [shape=box]',
    ...nodes.map(
      ({ id, label, dashed }) => `${dotText(id)} [label=${dotText(label)}${dashed ? ', style=dashed' : ''}]`,
    ),
    ...edges.map(({ from, to, label }) => `${dotText(from)} -> ${dotText(to)} [label=${dotText(label)}]`),
  ];
  return `digraph {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}
