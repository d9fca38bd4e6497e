export type OciErrorCode =
  | 'invalid-reference'
  | 'docker-config'
  | 'registry-denied'
  | 'registry-refused'
  | 'image-not-found'
  | 'invalid-image'
  | 'digest-mismatch'
  | 'unreachable'
  | 'tls'
  | 'invalid-option';

export interface OciErrorDetails extends ErrorOptions {
  /** Whether the same request could succeed later. */
  readonly isTransient?: boolean | undefined;
  /** How long the registry asked to be left alone. */
  readonly retryAfterMs?: number | undefined;
}

/** A failure to reach or use a registry. `fix` says what to do about it. It never holds a password or a token. */
export class OciError extends Error {
  override readonly name = 'OciError';
  readonly isTransient: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(
    readonly code: OciErrorCode,
    message: string,
    readonly fix: string,
    details: OciErrorDetails = {},
  ) {
    super(message, details);
    this.isTransient = details.isTransient ?? false;
    this.retryAfterMs = details.retryAfterMs;
  }
}

export function invalidImage(subject: string, problem: string, cause?: unknown): OciError {
  return new OciError('invalid-image', `${subject} ${problem}.`, 'Check that the reference names the right image.', {
    cause,
  });
}
