import { inspect, isDeepStrictEqual } from 'node:util';
import { isPlainObject } from '@trivet/core/data';
import type { Simulation } from './simulation.js';

/** The types of {@link matchers}, to add to a test runner's own. */
export interface SimulationMatchers<Result = void> {
  /** The object with this id has been applied, and has these fields. A list must match item by item. */
  toHaveObject(id: string, fields?: object): Result;
  /** The resource with this id is held back, by something whose description includes `on`. */
  toBeBlocked(id: string, on?: string): Result;
  /** The status has these fields. */
  toHaveStatus(fields: object): Result;
}

interface Outcome {
  readonly pass: boolean;
  readonly message: () => string;
}

function has(actual: unknown, expected: unknown): boolean {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) && actual.length === expected.length && expected.every((item, i) => has(actual[i], item))
    );
  }
  if (!isPlainObject(expected)) return isDeepStrictEqual(actual, expected);
  return isPlainObject(actual) && Object.entries(expected).every(([key, value]) => has(actual[key], value));
}

const show = (value: unknown): string => inspect(value, { depth: null });

const outcome = (pass: boolean, claim: string, found: () => string): Outcome => ({
  pass,
  message: () => `Expected ${pass ? 'not ' : ''}${claim}.\n${found()}`,
});

function standing(simulation: Simulation, id: string): string {
  const waits = simulation.blocked[id];
  if (waits) return `It waits for ${waits.join(', ')}.`;
  return `It is ${simulation.stateOf(id)}. The objects are: ${Object.keys(simulation.objects).join(', ')}.`;
}

/** Matchers on a {@link Simulation}, for `expect.extend` of vitest, Jest and the like. */
export const matchers = {
  toHaveObject(simulation: Simulation, id: string, fields: object = {}): Outcome {
    const object = simulation.objects[id];
    const found = (): string => (object ? `It is ${show(object)}` : standing(simulation, id));
    return outcome(has(object, fields), `an object ${id} with ${show(fields)}`, found);
  },

  toBeBlocked(simulation: Simulation, id: string, on = ''): Outcome {
    const pass = simulation.blocked[id]?.some((wait) => wait.includes(on)) ?? false;
    return outcome(pass, `${id} to be blocked${on && ` on ${on}`}`, () => standing(simulation, id));
  },

  toHaveStatus({ status }: Simulation, fields: object): Outcome {
    return outcome(has(status, fields), `a status with ${show(fields)}`, () => `It is ${show(status)}`);
  },
};
