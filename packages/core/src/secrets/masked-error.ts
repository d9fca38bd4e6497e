import { inspect } from 'node:util';
import { TrivetError } from '@trivet/tracking';
import type { Masker } from '../evaluate/mask.js';

/** The error without secret values. If it or its cause held any, the cause goes, since that cannot be masked. */
export function maskedError(error: unknown, masker: Pick<Masker, 'mask'>): unknown {
  if (!(error instanceof TrivetError)) return error;
  const problem = masker.mask(error.problem);
  const cause = inspect(error.cause, { depth: 5, maxStringLength: null });
  if (problem === error.problem && masker.mask(cause) === cause) return error;
  const { code, fix, options, id, source } = error;
  return new TrivetError(code, problem, { fix, options, id, source });
}
