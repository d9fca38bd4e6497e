import type { TrivetError } from '@trivet/tracking';

const given = new Set<string>();

/**
 * Reports a doubt about the user's code, once, as a warning of the process with the name `TrivetWarning`. A definition
 * is checked while its module loads, where no caller could be handed a result.
 */
export function warn({ code, message }: TrivetError): void {
  if (given.has(message)) return;
  given.add(message);
  process.emitWarning(message, { type: 'TrivetWarning', code });
}
