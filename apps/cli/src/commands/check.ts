import { type Composition, TrivetError } from '@trivet/core';
import { parseSpec, requireBackend, surveyGraphs } from '@trivet/core/backend';
import { toXrd } from '@trivet/crossplane';
import { toRgd } from '@trivet/kro';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { loadSources, type Source } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, valueFlags } from '../frame/shared-flags.js';

/** Each throws its back end's refusal, or gives what the user should know. */
const checks: Record<string, (composition: Composition, specs: readonly unknown[]) => string[]> = {
  direct(composition, specs) {
    for (const graph of surveyGraphs(composition, specs, { hasUid: false })) requireBackend(graph, 'direct');
    return [];
  },
  kro(composition, specs) {
    toRgd(composition);
    const isOrdered = [...surveyGraphs(composition, specs)].some(({ dependencies }) =>
      [...dependencies.values()].some((sources) => sources.length > 0),
    );
    return isOrdered
      ? ['kro orders creation, but not updates: a changed resource does not wait for its dependencies.']
      : [];
  },
  crossplane(composition, specs) {
    toXrd(composition, { specs });
    return [];
  },
};

export default defineCommand({
  description:
    'No cluster is contacted. The body is run on made-up specs, and on the values that you give. It fails if no back\n' +
    'end accepts the composition, or if one that is named by --via refuses it.',
  args: ['FILE'],
  flags: {
    via: flag.list(Object.keys(checks).join('|'), 'A back end that must accept it'),
    ...valueFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['See where it can run', 'trivet check app.ts'],
    ['Keep it portable, in CI', 'trivet check app.ts --via kro --via crossplane'],
  ],
  async run({ args: [file], flags }) {
    const unknown = flags.via.find((name) => !Object.hasOwn(checks, name));
    if (unknown !== undefined) {
      throw new CliError(
        'usage',
        `There is no back end "${unknown}".`,
        `Choose from ${Object.keys(checks).join(', ')}.`,
      );
    }
    const [{ composition, specs }] = (await loadSources([file], flags)) as [Source];
    for (const spec of specs) parseSpec(composition.definition, spec);

    const results = Object.entries(checks).map(([backEnd, check]) => {
      try {
        return { backEnd, accepted: true, notes: check(composition, specs) };
      } catch (error) {
        if (!(error instanceof TrivetError)) throw error;
        const { code, problem, fix, id, source, message } = error;
        return { backEnd, accepted: false, notes: message.split('\n'), refusal: { code, problem, fix, id, ...source } };
      }
    });

    if (flags.output) await printData(JSON.parse(JSON.stringify(results)), flags.output);
    else {
      for (const { backEnd, accepted, notes } of results) {
        print(`${backEnd}: ${accepted ? 'accepted' : 'refused'}\n${notes.map((line) => `  ${line}\n`).join('')}`);
      }
    }
    const refused = results.filter(({ accepted }) => !accepted).map(({ backEnd }) => backEnd);
    return refused.length === results.length || flags.via.some((name) => refused.includes(name)) ? 1 : 0;
  },
});
