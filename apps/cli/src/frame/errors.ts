import { inspect } from 'node:util';
import { printable } from '@trivet/core/data';
import { withFlags } from './option-flags.js';

/** A failure of the command line's own. Any other error with a `fix` is printed alike. */
export class CliError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** One message for any thrown value. Stacks and causes show only with `--debug`. */
export function describeError(error: unknown, debug: boolean): string {
  if (!(error instanceof Error)) return printable(`error: ${typeof error === 'string' ? error : inspect(error)}\n`);
  const { code, fix, options } = error as { code?: unknown; fix?: unknown; options?: unknown };
  const known = typeof fix === 'string';
  const lines = [`error${known && typeof code === 'string' ? ` [${code}]` : ''}: ${error.message || error.name}`];
  if (known && fix && !error.message.includes(fix)) lines.push(`  fix: ${fix}`);
  if (debug) lines.push('', ...stacks(error));
  else if (!known) lines.push('  Run again with --debug to see where this came from.');
  return withFlags(printable(`${lines.join('\n')}\n`), Array.isArray(options) ? options.map(String) : []);
}

/** Only the frames of a cause: its message and fields may hold secret values that the outer error masks. */
function stacks(error: Error): string[] {
  const lines: string[] = [];
  const seen = new Set<unknown>();
  for (let next: unknown = error; next instanceof Error && !seen.has(next); next = next.cause) {
    lines.push(seen.size > 0 ? `caused by ${next.name}` : next.name);
    lines.push(...(next.stack ?? '').split('\n').filter((line) => /^ {4}at /.test(line)));
    seen.add(next);
  }
  return lines;
}
