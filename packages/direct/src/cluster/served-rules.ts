import type { Client } from '@trivet/client';
import type { JsonSchema } from '@trivet/core';
import type { Typed } from '@trivet/core/kubernetes';
import { type Readiness, readinessFor } from '@trivet/core/readiness';
import { servedSchemaOf } from './served-schema.js';

const keyOf = ({ apiVersion, kind }: Typed): string => `${apiVersion} ${kind}`;

/**
 * The readiness of kinds that only the cluster describes. Their schema tells what a status can hold, such as nothing.
 *
 * Callers have it read once an object is there and does not look ready, and no sooner: the CRD may have come with this
 * very deploy. That is sound because a schema never makes the general rule stricter.
 */
export class ServedRules {
  readonly #reading = new Map<string, Promise<void>>();
  readonly #known = new Map<string, Readiness>();

  constructor(private readonly client: Client) {}

  /** Reads the schema of a kind, unless the table has a rule for it. */
  async learn({ apiVersion, kind }: Typed): Promise<void> {
    const type = { apiVersion, kind };
    if (!readinessFor(type).isGuess) return;
    const reading = this.#reading.get(keyOf(type)) ?? this.#read(type);
    this.#reading.set(keyOf(type), reading);
    await reading;
  }

  /** `readiness`, or a better rule if that is a blind guess and the kind has been learned. */
  refine(readiness: Readiness, { apiVersion, kind }: Typed): Readiness {
    const type = { apiVersion, kind };
    const isBlind = readiness.isGuess && readiness === readinessFor(type);
    return (isBlind && this.#known.get(keyOf(type))) || readiness;
  }

  async #read(type: Typed): Promise<void> {
    const schema = (await servedSchemaOf(this.client, type)) as JsonSchema | undefined;
    if (schema) this.#known.set(keyOf(type), readinessFor({ ...type, schema: () => schema }));
  }
}
