import { ApiError, ClientError } from '@trivet/client';
import { TrivetError } from '@trivet/core';

interface Details {
  readonly id?: string | undefined;
  readonly cause?: unknown;
}

/** A refusal or failure that comes from the cluster's state, and so from no line of the user's code. */
export function failure(code: string, problem: string, fix: string, details: Details = {}): TrivetError {
  return new TrivetError(code, problem, { fix, source: undefined, ...details });
}

function codeOf(error: ClientError): string {
  if (!(error instanceof ApiError)) return error.code;
  return error.status === 401 ? 'credentials' : error.status === 403 ? 'forbidden' : 'rejected';
}

/** Says which object the server refused. Other errors, such as an unreachable server, are not about the object. */
export function about(id: string, action: string, error: unknown): unknown {
  if (!(error instanceof ApiError)) return error;
  return failure(codeOf(error), `Cannot ${action}: ${error.message}`, error.fix, { id });
}

/** The error as the caller sees it. Servers repeat the values that they refuse, so causes are not passed on. */
export function masked(error: unknown, mask: (text: string) => string): unknown {
  if (error instanceof ClientError) return failure(codeOf(error), mask(error.message), error.fix);
  if (!(error instanceof TrivetError) || mask(error.problem) === error.problem) return error;
  return new TrivetError(error.code, mask(error.problem), { fix: error.fix, id: error.id, source: error.source });
}

/** What went wrong, without the advice. */
export function problemOf(error: unknown): string {
  return error instanceof TrivetError ? `${error.id ? `${error.id}: ` : ''}${error.problem}` : messageOf(error);
}

/** The first few of a list, one to a line, and how many more there are. */
export function bullets(lines: readonly string[], most = 20): string {
  const shown = lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
  return shown.map((line) => `\n  ${line}`).join('');
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
