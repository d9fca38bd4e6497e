import { trace } from '@trivet/core/backend';
import { toDot, toMermaid } from '@trivet/graph';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadInstance } from '../frame/load.js';
import { print } from '../frame/output.js';
import { instanceFlags } from '../frame/shared-flags.js';
import { diagramOf, treeOf } from '../graph/describe.js';

export default defineCommand({
  description: 'Each edge names the field that is read and the field that needs it. No cluster is asked.',
  args: ['FILE'],
  flags: {
    ...instanceFlags,
    output: flag.choice(['tree', 'mermaid', 'dot'], 'The format', { short: 'o', default: 'tree' }),
  },
  examples: [
    ['See what waits for what', 'trivet graph app.ts -f values.yaml'],
    ['Draw it with Graphviz', 'trivet graph app.ts -o dot | dot -Tsvg > app.svg'],
  ],
  async run({ args: [file], flags }) {
    const { composition, instance } = await loadInstance(file, flags);
    const graph = trace(composition, instance);
    if (flags.output === 'tree') print(treeOf(graph, instance.name));
    else print((flags.output === 'dot' ? toDot : toMermaid)(diagramOf(graph)));
  },
});
