import type { CommandRow } from './frame/command.js';

/** The help that lists commands. */
export function overview(groups: Record<string, readonly CommandRow[]>): string {
  const sections = Object.entries(groups)
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => `${heading}:\n${rows.map(([name, text]) => `  ${name.padEnd(20)}${text}\n`).join('')}`);
  return [
    'One typed Kubernetes composition: deploy it directly, emit it for kro, or serve it to Crossplane.\n',
    'Usage: trivet COMMAND [flags]\n',
    ...sections,
    'Run "trivet COMMAND --help" for its flags and examples, and "trivet --version" for the version.\n',
  ].join('\n');
}
