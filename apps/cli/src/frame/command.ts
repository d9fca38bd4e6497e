import type { Flags, FlagValues } from './flag.js';

/** `FILE` is one required argument, `[FILE]` an optional one, and `FILE...` one or more. */
type Arguments<Names extends readonly string[]> = {
  readonly [I in keyof Names]: Names[I] extends `${string}...`
    ? string[]
    : Names[I] extends `[${string}`
      ? string | undefined
      : string;
};

export interface Invocation<Names extends readonly string[], F extends Flags> {
  readonly args: Arguments<Names>;
  readonly flags: FlagValues<F>;
  /** Until this is read, Ctrl-C or SIGTERM ends the process. From then on the first one only aborts it. */
  readonly signal: AbortSignal;
  /** Whether `--debug` was given. */
  readonly debug: boolean;
}

export interface Command<Names extends readonly string[] = readonly string[], F extends Flags = Flags> {
  /** Follows the summary in the command's help. */
  readonly description?: string;
  readonly args: Names;
  readonly flags: F;
  /** Pairs of what it does and the whole command line. */
  readonly examples: readonly (readonly [what: string, line: string])[];
  /** The exit code for a thrown error, if not 1. */
  readonly failureCode?: number;
  /** Results go to stdout, progress to stderr. It may return an exit code. */
  run(invocation: Invocation<Names, F>): Promise<number | undefined> | Promise<void>;
}

/** A command's name, its line in the help, and its module, which is loaded only when it is wanted. */
export type CommandRow = readonly [name: string, summary: string, load: () => Promise<{ default: Command }>];

/** Types `run` by the arguments and flags. A command's module default-exports the result. */
export function defineCommand<const Names extends readonly string[], F extends Flags>(
  command: Command<Names, F>,
): Command {
  return command as unknown as Command;
}
