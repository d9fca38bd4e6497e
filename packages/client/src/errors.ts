export type ClientErrorCode =
  'kubeconfig' | 'credentials' | 'unreachable' | 'tls' | 'unknown-kind' | 'invalid-option' | 'api';

/** A failure to reach or use a cluster. `fix` says what to do about it. */
export class ClientError extends Error {
  override readonly name: string = 'ClientError';
  /** The options that the message or the fix names between backticks, for a command line to put its flags in. */
  readonly options: readonly string[];

  constructor(
    readonly code: ClientErrorCode,
    message: string,
    readonly fix: string,
    details?: ErrorOptions & { readonly options?: readonly string[] | undefined },
  ) {
    super(message, details);
    this.options = details?.options ?? [];
  }
}

export interface StatusCause {
  readonly reason?: string;
  readonly message?: string;
  readonly field?: string;
}

/** The server's `Status` object, as far as it is of use. */
export interface Status {
  readonly message?: string;
  readonly reason?: string;
  readonly details?: { readonly causes?: StatusCause[]; readonly retryAfterSeconds?: number };
}

const fixes: Record<number, string> = {
  401: 'Log in to the cluster again, or check the credentials in your kubeconfig.',
  403: 'Ask for the permission that the message names, or use a context that has it.',
  413: 'Split the object: a request may hold 3 MiB.',
  429: 'The server is overloaded. Try again later, or lower the concurrency.',
};

/** The server refused a request. Its message may repeat values that were sent. */
export class ApiError extends ClientError {
  override readonly name = 'ApiError';
  /** The server's word for the failure, such as `NotFound`. Empty when it gave none. */
  readonly reason: string;
  readonly causes: readonly StatusCause[];

  constructor(
    /** The HTTP status code. */
    readonly status: number,
    body: Status,
    readonly retryAfterSeconds = body.details?.retryAfterSeconds,
  ) {
    super(
      'api',
      body.message || `The server answered with status ${status}.`,
      fixes[status] ??
        (status > 500 ? 'Check that the API server is healthy, and try again.' : 'Correct what the server names.'),
    );
    this.reason = body.reason ?? '';
    this.causes = body.details?.causes ?? [];
  }
}

/**
 * Whether the server answered with one of these HTTP status codes.
 *
 * @example
 * ```ts
 * import { createClient, hasStatus } from '@trivet/client';
 *
 * const client = await createClient();
 * await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'prod' } }).catch((error) => {
 *   if (!hasStatus(error, 409)) throw error;
 * });
 * ```
 */
export function hasStatus(error: unknown, ...codes: number[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.status);
}

export function messageOf(error: unknown): string {
  // A failed connection to a name with several addresses is an AggregateError with no message.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
