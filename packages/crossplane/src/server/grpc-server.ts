import type { Socket } from 'node:net';
import type { handleUnaryCall, ServerUnaryCall } from '@grpc/grpc-js';
import { TrivetError } from '@trivet/core';
import type { Answer, Outcome, Summary } from './answer.js';
import { registerHealth } from './health.js';
import { listen, parseAddress } from './listen.js';
import { serveMetrics } from './metrics.js';
import { mutualTls } from './mutual-tls.js';
import type { FunctionServer, LogEvent, ServeOptions } from './options.js';

const SERVICES = ['v1', 'v1beta1'].map((version) => `apiextensions.fn.proto.${version}.FunctionRunnerService`);

/** The composition ran to its end, whatever state the composite is in. */
const ORDINARY: readonly Outcome[] = ['ready', 'waiting', 'blocked', 'failed'];

export type Call = ServerUnaryCall<Buffer, Buffer>;

/** What runs the compositions: this process, or others. */
export interface Runner {
  /** As `Kind.group`. */
  readonly kinds: ReadonlySet<string>;
  /** Never rejects: a fault is a fatal result. */
  run(call: Call): Answer | Promise<Answer>;
}

function checkRequestLimit(bytes: number): void {
  if (Number.isInteger(bytes) && bytes > 0 && bytes < 2 ** 31) return;
  const fix = 'Give a size above 0 and below 2 GiB.';
  throw new TrivetError('invalid-option', `Requests cannot be limited to ${bytes} bytes.`, { fix, source: undefined });
}

function logEventOf({ outcome, message, kind, namespace, name, tag }: Summary, milliseconds: number): LogEvent {
  const level = ORDINARY.includes(outcome) ? 'debug' : 'error';
  return { level, message, outcome, kind, namespace, name, tag, durationMs: Math.round(milliseconds * 100) / 100 };
}

/** The function's gRPC server, with its health service and its metrics. */
export async function startServer(runner: Runner, options: ServeOptions): Promise<FunctionServer> {
  const { maxRequestBytes = 32 * 2 ** 20, onLog = () => {} } = options;
  const address = parseAddress(options.address ?? ':9443');
  const metricsAddress = options.metricsAddress === undefined ? undefined : parseAddress(options.metricsAddress);
  checkRequestLimit(maxRequestBytes);

  // Loaded here, so that emitting and rendering do not pay for it.
  const grpc = await import('@grpc/grpc-js');
  const server = new grpc.Server({ 'grpc.max_receive_message_length': maxRequestBytes, 'grpc.enable_channelz': 0 });
  // gRPC's own TLS would refuse Crossplane's certificate, so it is handed connections that are already secured.
  const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
  const inject = (socket: Socket): void => injector.injectConnection(socket);
  const tlsCertsDir = options.tlsCertsDir ?? process.env.TLS_SERVER_CERTS_DIR;
  const accept = options.insecure ? inject : mutualTls(tlsCertsDir, inject, onLog);

  const metrics = metricsAddress && (await serveMetrics(metricsAddress, runner.kinds));
  const runFunction: handleUnaryCall<Buffer, Buffer> = async (call, respond) => {
    const started = performance.now();
    const { response, summary } = await runner.run(call);
    const milliseconds = performance.now() - started;
    if (response) respond(null, response);
    else respond({ code: grpc.status.INVALID_ARGUMENT, details: 'This is not a RunFunctionRequest.' });
    metrics?.record(summary, milliseconds / 1000);
    onLog(logEventOf(summary, milliseconds));
  };
  const raw = (data: Buffer): Buffer => data;
  for (const service of SERVICES) server.register(`/${service}/RunFunction`, runFunction, raw, raw, 'unary');
  const stopHealth = registerHealth(grpc, server, SERVICES);

  const listener = await listen(address, accept).catch(async (error: unknown) => {
    await metrics?.listener.stop();
    throw error;
  });

  async function close(graceMs = 20_000): Promise<void> {
    const listeners = metrics ? [listener, metrics.listener] : [listener];
    const stopped = listeners.map((each) => each.stop());
    stopHealth();
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, graceMs);
      server.tryShutdown(() => resolve(clearTimeout(timer)));
    });
    server.forceShutdown();
    for (const each of listeners) each.hangUp();
    await Promise.all(stopped);
  }
  return { port: listener.port, metricsPort: metrics?.listener.port, close };
}
