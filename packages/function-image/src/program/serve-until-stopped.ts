import { once } from 'node:events';
import type { Composition } from '@trivet/core';
import { type IsolatedOptions, type LogEvent, serveIsolated } from '@trivet/crossplane';

/** An ordinary call takes milliseconds. One that is cut short is simply made again. */
const GRACE_MS = 5000;

/** An event of the server, or of its starting and stopping. */
export type ServerEvent =
  | LogEvent
  | {
      readonly level: 'info';
      readonly message: 'Listening';
      readonly port: number;
      readonly metricsPort?: number | undefined;
      readonly tls: boolean;
      readonly kinds: readonly string[];
    }
  | { readonly level: 'info'; readonly message: 'Stopped' };

export interface ServingOptions extends Omit<IsolatedOptions, 'args' | 'onLog'> {
  /** Stops the server, which first finishes the calls under way, for at most five seconds. */
  readonly signal: AbortSignal;
  readonly onLog?: ((event: ServerEvent) => void) | undefined;
}

/** Serves `compositions`, which `program` loads for itself, until the signal aborts. */
export async function serveUntilStopped(
  program: string | URL,
  compositions: readonly Composition[],
  { signal, ...options }: ServingOptions,
): Promise<void> {
  // gRPC would write lines of its own into the log.
  process.env.GRPC_VERBOSITY ??= 'NONE';
  const { port, metricsPort, close } = await serveIsolated(program, options);
  const kinds = compositions.map(({ definition }) => definition.kind);
  options.onLog?.({ level: 'info', message: 'Listening', port, metricsPort, tls: !options.insecure, kinds });

  if (!signal.aborted) await once(signal, 'abort');
  await close(GRACE_MS);
  options.onLog?.({ level: 'info', message: 'Stopped' });
}

/** Gives the `onLog` of a function's log: lines of JSON on stderr, with the calls that went well only if `debug`. */
export function jsonLog(debug: boolean): (event: { readonly level: string; readonly message: string }) => void {
  return (event) => {
    if (event.level === 'debug' && !debug) return;
    process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), ...event })}\n`);
  };
}
