import type { Outcome } from './answer.js';

/** A call, a refused connection, or a line that a composition wrote to stderr. It is `debug` if all is well. */
export interface LogEvent {
  readonly level: 'debug' | 'error';
  readonly message: string;
  /** How a call went. */
  readonly outcome?: Outcome | undefined;
  /** The composite's kind, namespace and name. */
  readonly kind?: string | undefined;
  readonly namespace?: string | undefined;
  readonly name?: string | undefined;
  readonly tag?: string | undefined;
  readonly durationMs?: number;
  /** The address of a refused connection. */
  readonly peer?: string | undefined;
}

export interface ServeOptions {
  /** `host:port`. Default `:9443`, on every interface. Port 0 takes a free one. */
  readonly address?: string | undefined;
  /** Holds `tls.crt`, `tls.key`, and the `ca.crt` that clients must be signed by. Default `TLS_SERVER_CERTS_DIR`. */
  readonly tlsCertsDir?: string | undefined;
  /** Serve plain text to anyone. It wins over `tlsCertsDir`. */
  readonly insecure?: boolean | undefined;
  /** The largest request. Requests carry every observed object. Default 32 MiB. */
  readonly maxRequestBytes?: number | undefined;
  /** `host:port` for Prometheus, which finds `/metrics` there in plain HTTP. Without it there are no metrics. */
  readonly metricsAddress?: string | undefined;
  /** Receives one event for each call, and for each refused connection. Events hold no secret value. */
  readonly onLog?: ((event: LogEvent) => void) | undefined;
}

export interface FunctionServer {
  readonly port: number;
  /** Only with `metricsAddress`. */
  readonly metricsPort?: number | undefined;
  /** Refuses new calls and finishes those under way, for at most `graceMs` (default 20 seconds). */
  close(graceMs?: number): Promise<void>;
}
