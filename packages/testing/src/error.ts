/** An error with a stable `code` and a `fix`, which the command line prints like any other of Trivet's. */
export function failure(code: string, message: string, fix: string, cause?: unknown): Error {
  return Object.assign(new Error(message, { cause }), { code, fix });
}
