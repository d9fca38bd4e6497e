import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { allCases } from './case.js';
import { drivers, moveDrivers } from './drivers.js';
import { recordOf, rgdText } from './recorded.js';
import { runSuite } from './suite.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kubeconfig: { type: 'string' },
    context: { type: 'string' },
    timeout: { type: 'string', default: '120' },
    files: { type: 'boolean' },
    moves: { type: 'boolean' },
    record: { type: 'boolean' },
  },
});
const all = await allCases();
const cases = all.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
const { kubeconfig, context } = values;

if (values.files) {
  console.log([...new Set(cases.map(({ file }) => file))].join('\n'));
} else if (
  (!kubeconfig && !context) ||
  cases.length < Math.max(positionals.length, 1) ||
  !(Number(values.timeout) > 0)
) {
  // It installs and removes kinds, so the cluster is never merely the current one.
  console.error(
    'Usage: node dist/main.js (--kubeconfig FILE | --context NAME | --files) [--timeout SECONDS] [--record | --moves] [CASE...]',
  );
  console.error(`Cases: ${all.map(({ name }) => name).join(', ')}`);
  process.exitCode = 2;
} else {
  const chosen = values.moves ? moveDrivers : drivers;
  const width = Math.max(...chosen.map(({ name }) => name.length));
  const outcomes = await runSuite(cases, chosen, {
    kubeconfig,
    context,
    timeoutMs: Number(values.timeout) * 1000,
    onOutcome: ({ case: name, backEnd, result, detail }) =>
      console.log(`${result.padEnd(8)} ${backEnd.padEnd(width)} ${name}${detail ? `: ${detail}` : ''}`),
  });
  for (const { name } of chosen) {
    const results = outcomes.filter(({ backEnd }) => backEnd === name).map(({ result }) => result);
    const counts = [...new Set(results)].sort().map((word) => `${results.filter((r) => r === word).length} ${word}`);
    console.log(`${name}: ${counts.join(', ')}`);
  }
  for (const subject of values.record ? cases : []) {
    const outcome = outcomes.find((each) => each.case === subject.name && each.backEnd === 'kro');
    if (outcome?.result === 'passed') writeFileSync(recordOf(subject), await rgdText(subject));
  }
  process.exitCode = outcomes.some(({ result }) => result === 'failed') ? 1 : 0;
}
