import type { Composition } from '@trivet/core';
import { toClusterRole, toXrd } from '@trivet/crossplane';

export type Description = { readonly defines: object } | { readonly code?: string; readonly error: string };

/** What each composition does on made-up specs, so that a bundle can be compared with its sources. */
export function describe(compositions: readonly Composition[]): Description[] {
  return compositions.map((composition) => {
    try {
      return { defines: [toXrd(composition), toClusterRole(composition)] };
    } catch (error) {
      return { code: (error as { code?: string }).code, error: (error as Error).message };
    }
  });
}
