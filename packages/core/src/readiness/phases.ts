// Checks for kinds that tell how they stand in one word.
import { type JsonObject, valueAt } from '@trivet/tracking';
import { among, type Check, field } from './rule.js';

const MESSAGE_FIELDS = [['message'], ['reason'], ['phaseReason'], ['error', 'message'], ['health', 'message']];

/** What a status says outside its conditions, ready to follow other text. */
export function messageOf(object: JsonObject): string {
  const texts = MESSAGE_FIELDS.map((path) => valueAt(object.status, path));
  const message = texts.find((text) => typeof text === 'string' && text !== '');
  return message ? `: ${message}` : '';
}

function describe(object: JsonObject, path: string): string {
  const value = valueAt(object.status, path.split('.'));
  if (!value) return `waiting for its controller to write status.${path}`;
  return `status.${path} is ${JSON.stringify(value)}${messageOf(object)}`;
}

/** The field of the status at `path` has one of `values`. It serves as a requirement, and as a failure. */
export const statusIs = (path: string, ...values: string[]): Check => ({
  test: among(field(`status.${path}`, ''), values),
  reason: (object) => describe(object, path),
});
