import type { Command } from './command.js';
import { spell } from './flag.js';
import { globalFlags } from './parse.js';

/** The help of one command. */
export function helpFor(name: string, summary: string, command: Command): string {
  const rows = Object.entries({ ...globalFlags, ...command.flags })
    .sort(([a], [b]) => Number(a in globalFlags) - Number(b in globalFlags))
    .map(([key, { short, placeholder, help, env }]) => ({
      usage: `${short ? `-${short},` : '   '} ${spell(key)} ${placeholder ?? ''}`,
      help: env ? `${help} [$${env}]` : help,
    }));
  const width = Math.max(...rows.map(({ usage }) => usage.length)) + 2;
  return [
    `${summary}.\n`,
    ...(command.description ? [`${command.description}\n`] : []),
    `Usage: ${[name, ...command.args].join(' ')} [flags]\n`,
    `Examples:\n${command.examples.map(([what, line]) => `  # ${what}\n  ${line}\n`).join('\n')}`,
    `Flags:\n${rows.map(({ usage, help }) => `  ${usage.padEnd(width)}${help}\n`).join('')}`,
  ].join('\n');
}
