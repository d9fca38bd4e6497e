import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, ClientError, hasStatus } from '@trivet/client';
import type { Composition } from '@trivet/core';
import { jsonSchemaOf, sampleSpecs } from '@trivet/core/schema';

/** Any other refusal, such as of a made-up value, comes from the current schema. */
function isFromOldSchema(error: unknown): boolean {
  if (hasStatus(error, 500)) return error.message.includes('not declared in schema');
  return error instanceof ClientError && error.code === 'unknown-kind';
}

/**
 * The API server takes up a changed CRD a moment after the controller reports it, and until then does not know the new
 * fields. So an instance that sets every field is tried, without being stored.
 */
export async function untilServed(client: Client, { definition }: Composition, signal: AbortSignal): Promise<null> {
  const { apiVersion, kind } = definition;
  const [spec] = sampleSpecs(jsonSchemaOf(definition.spec));
  const probe = { apiVersion, kind, metadata: { name: 'trivet-probe' }, spec };
  for (;;) {
    try {
      await client.with({ signal }).apply(probe, { fieldManager: 'trivet', dryRun: true });
      return null;
    } catch (error) {
      if (!isFromOldSchema(error)) return null;
    }
    await sleep(100, undefined, { signal });
  }
}
