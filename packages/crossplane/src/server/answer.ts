import type { Composition } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { isManifest } from '../pipeline/hydrate.js';
import { fatal, respond } from '../pipeline/run-pipeline.js';
import type { FunctionRequest, FunctionResponse } from '../protocol.js';
import { decodeRequest, encodeResponse } from '../wire/messages.js';

/** gRPC's default, which Crossplane keeps. */
const RESPONSE_LIMIT = 4 * 2 ** 20;

/** Why the server ended a call itself. */
export type Interruption = 'deadline' | 'memory' | 'crashed' | 'overloaded' | 'cancelled';

/** How a call went. The first four are the reasons of the condition `TrivetReady`. */
export type Outcome = 'ready' | 'waiting' | 'blocked' | 'failed' | 'error' | 'unreadable' | Interruption;

/** What is logged and counted of one call. It holds no secret value. */
export interface Summary {
  readonly outcome: Outcome;
  readonly message: string;
  /** The composite's, as `Kind.group`. */
  readonly groupKind?: string | undefined;
  readonly kind?: string | undefined;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly tag?: string | undefined;
}

export interface Answer {
  /** Absent if what was sent is no request. */
  readonly response?: Buffer | undefined;
  readonly summary: Summary;
}

const UNREADABLE: Answer = { summary: { outcome: 'unreadable', message: 'The request could not be decoded.' } };

function decode(data: Buffer): FunctionRequest | undefined {
  try {
    return decodeRequest(data);
  } catch {
    return undefined;
  }
}

function subjectOf(request: FunctionRequest): Omit<Summary, 'outcome' | 'message'> {
  const tag = request.meta?.tag;
  const composite = request.observed?.composite?.resource;
  if (!isManifest(composite)) return { tag };
  const { namespace, name } = composite.metadata;
  return { groupKind: groupKind(composite), kind: composite.kind, namespace, name, tag };
}

function encode(request: FunctionRequest, given: FunctionResponse): Answer {
  let response = given;
  let encoded = encodeResponse(response);
  if (encoded.length > RESPONSE_LIMIT) {
    const problem = `The response would have ${encoded.length} bytes, and Crossplane accepts ${RESPONSE_LIMIT} (4 MiB).`;
    response = fatal({ meta: request.meta }, `${problem}\nSplit the composition into several composites.`);
    encoded = encodeResponse(response);
  }
  const { reason = 'Error', message = 'Ready' } = response.conditions?.[0] ?? {};
  return { response: encoded, summary: { outcome: reason.toLowerCase() as Outcome, message, ...subjectOf(request) } };
}

/** Runs one call, from the bytes of its request to those of its response. */
export function answer(kinds: ReadonlyMap<string, Composition>, data: Buffer): Answer {
  const request = decode(data);
  return request ? encode(request, respond(kinds, request)) : UNREADABLE;
}

/** The fatal result for a call that was ended. `explain` is given the composite's kind, as `Kind.group`. */
export function interrupt(data: Buffer, outcome: Interruption, explain: (groupKind: string) => string): Answer {
  const request = decode(data);
  if (!request) return UNREADABLE;
  const message = explain(subjectOf(request).groupKind ?? '');
  const { response, summary } = encode(request, fatal({ meta: request.meta }, message));
  return { response, summary: { ...summary, outcome } };
}
