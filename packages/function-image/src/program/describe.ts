import { type Composition, TrivetError } from '@trivet/core';
import { toClusterRole, toXrd } from '@trivet/crossplane';

export type Description = { readonly defines: object } | { readonly code?: string; readonly error: string };

/**
 * What each composition does on made-up specs, so that a bundle can be compared with its sources. A body may refuse
 * such specs. What Crossplane cannot do is thrown.
 */
export function describe(compositions: readonly Composition[]): Description[] {
  return compositions.map((composition) => {
    try {
      return { defines: [toXrd(composition), toClusterRole(composition)] };
    } catch (error) {
      if (error instanceof TrivetError && error.code === 'unsupported') throw error;
      return { code: (error as { code?: string }).code, error: (error as Error).message };
    }
  });
}
