import { ApiError, ClientError } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import { maskedError } from '@trivet/core/secrets';
import { causeOfForbidden } from './cluster/forbidden.js';

/** Why an operation stops, as plain data. */
export interface Refusal {
  readonly code: string;
  readonly problem: string;
  readonly fix: string;
  /** The options that the text names between backticks. */
  readonly options?: readonly string[] | undefined;
  readonly id?: string | undefined;
}

type Details = Pick<Refusal, 'id' | 'options'> & { readonly cause?: unknown };

/** A refusal or failure that comes from the cluster's state, and so from no line of the user's code. */
export function failure(code: string, problem: string, fix: string, details: Details = {}): TrivetError {
  return new TrivetError(code, problem, { fix, source: undefined, ...details });
}

export function errorOf({ code, problem, fix, ...details }: Refusal): TrivetError {
  return failure(code, problem, fix, details);
}

/** The same error with other words for its problem, and without its cause. */
export function reworded({ code, fix, options, id, source }: TrivetError, problem: string): TrivetError {
  return new TrivetError(code, problem, { fix, options, id, source });
}

function diagnose(error: ClientError): Pick<Refusal, 'code' | 'fix'> {
  const { fix } = error;
  if (!(error instanceof ApiError)) return { code: error.code, fix };
  if (error.status === 401) return { code: 'credentials', fix };
  if (error.status !== 403) return { code: 'rejected', fix };
  return causeOfForbidden(error) ?? { code: 'forbidden', fix };
}

/** Says which object the server refused. Other errors, such as an unreachable server, are not about the object. */
export function about(id: string, action: string, error: unknown): unknown {
  if (!(error instanceof ApiError)) return error;
  const { code, fix } = diagnose(error);
  return failure(code, `Cannot ${action}: ${error.message}`, fix, { id });
}

/** The error as the caller sees it. Servers repeat the values that they refuse, so causes are not passed on. */
export function masked(error: unknown, mask: (text: string) => string): unknown {
  if (error instanceof ClientError) {
    const { code, fix } = diagnose(error);
    return failure(code, mask(error.message), fix, { options: error.options });
  }
  return maskedError(error, { mask });
}

/** What went wrong, without the advice. */
export function problemOf(error: unknown): string {
  if (!(error instanceof TrivetError)) return messageOf(error);
  return error.id ? `${error.id}: ${error.problem}` : error.problem;
}

/** The first few of a list, and how many more there are. */
export function firstOf(items: readonly string[], most: number): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The same, one to a line. */
export function bullets(lines: readonly string[], most = 20): string {
  const shown = lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
  return shown.map((line) => `\n  ${line}`).join('');
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
