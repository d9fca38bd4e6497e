import { type CheckResult, type Composition, check } from '@trivet/core';
import { backendNames, loadBackends } from '../backends.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { loadSources } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, valueFlags } from '../frame/shared-flags.js';

function asData({ backend, notes, refusal }: CheckResult): object {
  if (!refusal) return { backEnd: backend, accepted: true, notes };
  const { code, problem, fix, id, source, message } = refusal;
  return {
    backEnd: backend,
    accepted: false,
    notes: message.split('\n'),
    refusal: { code, problem, fix, id, ...source },
  };
}

function asText({ backend, notes, refusal }: CheckResult): string {
  const lines = (refusal ? [refusal.message] : notes).flatMap((text) => text.split('\n'));
  return `${backend}: ${refusal ? 'refused' : 'accepted'}\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export default defineCommand({
  description:
    'No cluster is contacted. The body is run on made-up specs, and on the values that you give. It fails if no back\n' +
    'end accepts the composition, or if one that is named by --via refuses it.',
  args: ['FILE'],
  flags: {
    via: flag.list(backendNames.join('|'), 'A back end that must accept it'),
    ...valueFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['See where it can run', 'trivet check app.ts'],
    ['Keep it portable, in CI', 'trivet check app.ts --via kro --via crossplane'],
  ],
  async run({ args: [file], flags }) {
    const unknown = flags.via.find((name) => !backendNames.some((known) => known === name));
    if (unknown !== undefined) {
      throw new CliError('usage', `There is no back end "${unknown}".`, `Choose from ${backendNames.join(', ')}.`);
    }
    const { compositions, specs } = await loadSources([file], flags);
    const [composition] = compositions as [Composition];
    const results = check(composition, await loadBackends(), { specs });

    if (flags.output) await printData(JSON.parse(JSON.stringify(results.map(asData))), flags.output);
    else print(results.map(asText).join(''));
    const refused = results.filter(({ refusal }) => refusal).map(({ backend }) => backend);
    return refused.length === results.length || flags.via.some((name) => refused.includes(name)) ? 1 : 0;
  },
});
