import { expect, test } from 'vitest';
import { toDot, toMermaid } from '../src/index.js';

const diagram = {
  nodes: [
    { id: 'end', label: 'end\nService' },
    { id: 'a"b', label: '"] --> <b>|\\', dashed: true },
  ],
  edges: [{ from: 'end', to: 'a"b', label: 'data["a&b"]' }],
};

test('Mermaid keeps keywords and punctuation as text', () => {
  expect(toMermaid(diagram).split('\n')).toEqual([
    'flowchart LR',
    '  n0["end<br>Service"]',
    '  n1["#34;] --#62; #60;b#62;#124;#92;"]',
    '  n0 -->|"data[#34;a#38;b#34;]"| n1',
    '  style n1 stroke-dasharray: 4',
    '',
  ]);
});

test('DOT keeps quotes and backslashes as text', () => {
  expect(toDot(diagram).split('\n').slice(3)).toEqual([
    String.raw`  "end" [label="end\nService"];`,
    String.raw`  "a\"b" [label="\"] --> <b>|\\", style=dashed];`,
    String.raw`  "end" -> "a\"b" [label="data[\"a&amp;b\"]"];`,
    '}',
    '',
  ]);
});
