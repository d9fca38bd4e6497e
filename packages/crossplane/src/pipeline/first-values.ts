import type { Manifest } from '@trivet/core';

const MOST_SECRETS = 1000;

/** The values of one Secret of one composite, or nothing once they need not be remembered. */
export type FirstValuesChange = readonly [slot: string, values: Readonly<Record<string, string>> | undefined];

/**
 * Keeps the random values of a new Secret the same until it has been observed. Crossplane reads composites from a cache,
 * so the reconcile after the one that made the Secret may not see it yet, and would overwrite it with other values.
 */
export class FirstValues {
  private readonly unconfirmed = new Map<string, Readonly<Record<string, string>>>();
  private changes: FirstValuesChange[] | undefined;

  /** Puts the values that were first sent for `keys` back into `secret`, and remembers those that are new. */
  keep(compositeUid: string, secret: Manifest, keys: readonly string[], isObserved: boolean): void {
    const slot = `${compositeUid}/${secret.metadata.namespace}/${secret.metadata.name}`;
    const first = this.unconfirmed.get(slot);
    if (isObserved) {
      if (first) this.apply([[slot, undefined]]);
      return;
    }
    const data = secret.data as Record<string, string>;
    for (const key of keys) if (first && Object.hasOwn(first, key)) data[key] = first[key] as string;
    this.apply([[slot, { ...data }]]);
  }

  apply(changes: readonly FirstValuesChange[]): void {
    for (const [slot, values] of changes) {
      this.unconfirmed.delete(slot);
      if (values) this.unconfirmed.set(slot, values);
      const [oldest = ''] = this.unconfirmed.keys();
      if (this.unconfirmed.size > MOST_SECRETS) this.unconfirmed.delete(oldest);
    }
    this.changes?.push(...changes);
  }

  /** Runs `fn`, and gives what it changed here, for other processes to `apply`. */
  watch<Result>(fn: () => Result): { result: Result; changes: FirstValuesChange[] } {
    const changes: FirstValuesChange[] = [];
    this.changes = changes;
    try {
      return { result: fn(), changes };
    } finally {
      this.changes = undefined;
    }
  }

  /** All that is remembered, for a new process to `apply`. */
  all(): FirstValuesChange[] {
    return [...this.unconfirmed];
  }
}

/** Those of this process. */
export const firstValues = new FirstValues();
