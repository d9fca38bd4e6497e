// What an operation refuses before it has written anything.
import type { Traced } from '../engine/traced.js';
import { failure } from '../errors.js';
import type { DeployOptions, RolloutOptions } from '../options.js';
import type { InstanceRecord } from '../state/format.js';

export function checkRolloutOptions({ historyLimit = 1, foreign = 'refuse' }: RolloutOptions): void {
  if (!Number.isInteger(historyLimit) || historyLimit < 1 || historyLimit > 100) {
    const problem = `The history limit cannot be ${historyLimit}.`;
    throw failure('invalid-option', problem, 'Give a whole number from 1 to 100.');
  }
  if (!['refuse', 'adopt', 'skip'].includes(foreign)) {
    throw failure('invalid-option', `foreign cannot be "${foreign}".`, "Give 'refuse', 'adopt' or 'skip'.");
  }
}

export function checkDeployOptions(options: DeployOptions, { expected }: Traced): void {
  const { atomic, wait, statusFrom } = options;
  checkRolloutOptions(options);
  if (atomic && wait === false) {
    const problem = 'An atomic deploy must wait, to know whether it failed.';
    const fix = 'Drop `atomic: true` or `wait: false`.';
    throw failure('invalid-option', problem, fix, { options: ['atomic: true', 'wait: false'] });
  }
  if (statusFrom !== undefined && !expected.some(({ id }) => id === statusFrom)) {
    throw failure('invalid-option', `statusFrom names "${statusFrom}", which is no resource.`, "Give a resource's id.");
  }
}

/** The wrong file under a name that is in use would prune everything that the name stands for. */
export function checkComposition(record: InstanceRecord, { graph }: Traced, options: DeployOptions): void {
  const recorded = record.composition.kind;
  const { kind } = graph.definition;
  // Pruning a custom resource has its controller delete the objects, whoever has adopted them.
  const isDelegated = record.statusFrom !== undefined || options.statusFrom !== undefined;
  if (recorded === kind || (options.foreign === 'adopt' && !isDelegated)) return;

  const problem = `"${options.name}" is an instance of ${recorded}, not of ${kind}.`;
  const otherwise = isDelegated
    ? 'Use the same `via` as before, or delete it first.'
    : "If the kind was renamed, use `foreign: 'adopt'`, which deletes whatever the new composition lacks.";
  throw failure('foreign', problem, `Choose another name. ${otherwise}`, { options: ['via', "foreign: 'adopt'"] });
}
