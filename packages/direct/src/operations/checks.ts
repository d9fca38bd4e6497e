// What an operation refuses before it has written anything.
import type { Traced } from '../engine/traced.js';
import { failure } from '../errors.js';
import type { DeleteOptions, DeployOptions, RolloutOptions } from '../options.js';
import type { InstanceRecord } from '../state/format.js';

/** A hundred of them still leave the record room for its members. */
const MESSAGE_LENGTH = 1000;

export function checkRolloutOptions(options: RolloutOptions): void {
  const { historyLimit = 1, foreign = 'refuse', maxDeletions = 0, message = '' } = options;
  if (!Number.isInteger(maxDeletions) || maxDeletions < 0) {
    throw failure('invalid-option', `The most deletions cannot be ${maxDeletions}.`, 'Give a whole number from 0 up.');
  }
  if (typeof message !== 'string' || message.length > MESSAGE_LENGTH) {
    throw failure('invalid-option', `A message must be text of at most ${MESSAGE_LENGTH} characters.`, 'Shorten it.');
  }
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

export function checkDeleteOptions({ orphan, pruneClaims }: DeleteOptions): void {
  if (!orphan || !pruneClaims) return;
  const problem = '`orphan: true` leaves every object, and `pruneClaims: true` deletes claims.';
  throw failure('invalid-option', problem, 'Give one.', { options: ['orphan: true', 'pruneClaims: true'] });
}

/** The wrong file under a name that is in use would prune everything that the name stands for. */
export function checkComposition(record: InstanceRecord, { graph }: Traced, options: DeployOptions): void {
  const recorded = record.composition.kind;
  const { kind } = graph.definition;
  // Pruning a custom resource has its controller delete the objects, whoever has adopted them.
  const isDelegated = record.statusFrom !== undefined || options.statusFrom !== undefined;
  // Such a record prunes nothing that is in use: it has only leftovers, or was rebuilt from labels alone.
  if (record.remnant || recorded === '') return;
  if (recorded === kind || (options.foreign === 'adopt' && !isDelegated)) return;

  const problem = `"${options.name}" is an instance of ${recorded}, not of ${kind}.`;
  const otherwise = isDelegated
    ? 'Or use the same `via` as before. To hand the instance to another back end, use `move`.'
    : "If the kind was renamed, use `foreign: 'adopt'`, which deletes whatever the new composition lacks.";
  throw failure('foreign', problem, `Choose another name. ${otherwise}`, {
    options: ['via', 'move', "foreign: 'adopt'"],
  });
}
