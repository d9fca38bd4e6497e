import { createHash } from 'node:crypto';
import { type Call, defineOperations, type Operation } from '@trivet/tracking';

/** The calls that the authoring API and linking make. A back end that prints expressions needs a translation of each. */
export const OPERATIONS = defineOperations('core', [
  // `value ?? fallback`, for a name or a namespace.
  'default',
  // The list of an `each`, or an empty one if it is absent.
  'items',
  // A step of an id, as text in lower case.
  'nameStep',
  'uniqueName',
  // Base64 text decoded, and the reverse.
  'secretValue',
  'base64',
  // A value that was declared in a Secret, unchanged.
  'secret',
  // The `cel` tag: the list of its pieces of text, followed by the values between them.
  'cel',
]);

/**
 * Versions 0.1.0 of core and cel give their calls no operation, and may be installed beside this one. Their code is
 * fixed, so each of their functions is known by a digest of its source. A copy that a bundler has rewritten is not
 * recognised, and counts as the user's own function.
 */
const RELEASED_FUNCTIONS = new Map([
  ['0d4609f5d4570a58294672fc', OPERATIONS.nameStep],
  ['2d5edaf90784c9df6e5576a1', OPERATIONS.uniqueName],
  ['3d8a1a1f195a7705b97a96fb', OPERATIONS.secretValue],
  ['b3e022ceddfe7253d15dae3f', OPERATIONS.cel],
  ['2406da4f0eaa10047407141f', OPERATIONS.items],
  ['856ad46a8748d0febfb37fed', OPERATIONS.default],
]);

const recognised = new WeakMap<Call['fn'], Operation | undefined>();

/** What a call does, whichever installed version of Trivet made it. A function of the user's own has no operation. */
export function operationOf({ operation, fn }: Call): Operation | undefined {
  if (operation) return operation;
  if (!recognised.has(fn)) {
    const digest = createHash('sha256').update(`${fn.name} ${fn}`).digest('hex');
    recognised.set(fn, RELEASED_FUNCTIONS.get(digest.slice(0, 24)));
  }
  return recognised.get(fn);
}
