// Which flags go with a project, and which with one instance. One that is ignored could deploy to the wrong place.
import { CliError } from '../frame/errors.js';
import { spell } from '../frame/flag.js';

const OF_PROJECT = ['select', 'project'];
const OF_INSTANCE = ['name', 'namespace', 'values', 'set', 'setString', 'reuseValues', 'move', 'observed', 'image'];

const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** The spelling of the first of these flags that was given. */
export function firstGiven(flags: object, names: readonly string[]): string | undefined {
  const name = names.find((each) => isGiven(Reflect.get(flags, each)));
  return name && spell(name);
}

export function refuseProjectFlags(flags: object, argument: string): void {
  const stray = firstGiven(flags, OF_PROJECT);
  if (stray) throw new CliError('usage', `${stray} is for a project.`, `Leave out either that or ${argument}.`);
}

export function refuseInstanceFlags(flags: object, argument: string): void {
  const stray = firstGiven(flags, OF_INSTANCE);
  if (!stray) return;
  const fix = `Give ${argument}. Or for the project, set it in the project's file, and choose instances with --select.`;
  throw new CliError('usage', `${stray} is for one instance.`, fix);
}
