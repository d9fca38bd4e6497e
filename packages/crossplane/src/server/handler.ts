import type { Composition } from '@trivet/core';
import { isManifest } from '../pipeline/hydrate.js';
import { fatal, respond } from '../pipeline/run-pipeline.js';
import type { FunctionRequest } from '../protocol.js';
import { decodeRequest, encodeResponse } from '../wire/messages.js';

/** gRPC's default, which Crossplane keeps. */
const RESPONSE_LIMIT = 4 * 2 ** 20;

/** One call: `debug` if it went well, `error` for a fatal result or an unreadable request. */
export interface LogEvent {
  readonly level: 'debug' | 'error';
  readonly message: string;
  /** The composite's kind, namespace and name. */
  readonly kind?: string | undefined;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly tag?: string | undefined;
  readonly durationMs?: number;
}

/** From the bytes of a request to those of its response; nothing if they are no request. */
export function createHandler(
  kinds: ReadonlyMap<string, Composition>,
  log: (event: LogEvent) => void,
): (data: Buffer) => Buffer | undefined {
  return (data) => {
    const started = performance.now();
    let request: FunctionRequest;
    try {
      request = decodeRequest(data);
    } catch {
      log({ level: 'error', message: 'The request could not be decoded.' });
      return undefined;
    }

    let response = respond(kinds, request);
    let encoded = encodeResponse(response);
    if (encoded.length > RESPONSE_LIMIT) {
      const problem = `The response would have ${encoded.length} bytes, and Crossplane accepts ${RESPONSE_LIMIT} (4 MiB).`;
      response = fatal({ meta: request.meta }, `${problem}\nSplit the composition into several composites.`);
      encoded = encodeResponse(response);
    }

    const composite = request.observed?.composite?.resource;
    const { kind, metadata } = isManifest(composite) ? composite : {};
    const [failure] = response.results ?? [];
    const [condition] = response.conditions ?? [];
    log({
      level: failure ? 'error' : 'debug',
      message: failure?.message ?? condition?.message ?? 'Ready',
      kind,
      namespace: metadata?.namespace,
      name: metadata?.name,
      tag: request.meta?.tag,
      durationMs: Math.round((performance.now() - started) * 100) / 100,
    });
    return encoded;
  };
}
