// grpc.health.v1.Health. Its usual library reads a .proto file at run time, which a bundle does not have.
import type * as Grpc from '@grpc/grpc-js';
import { decodeHealthRequest, encodeHealthResponse, type HealthRequest, type HealthStatus } from '../wire/messages.js';

/**
 * Reports the server as a whole, and each of `services`, as serving. Gives the function to call on shutting down,
 * which tells the watchers and lets them go.
 */
export function registerHealth(grpc: typeof Grpc, server: Grpc.Server, services: readonly string[]): () => void {
  const watchers = new Set<Grpc.ServerWritableStream<HealthRequest, HealthStatus>>();
  const isKnown = ({ service = '' }: HealthRequest): boolean => service === '' || services.includes(service);

  const check: Grpc.handleUnaryCall<HealthRequest, HealthStatus> = ({ request }, respond) => {
    if (isKnown(request)) respond(null, 'serving');
    else respond({ code: grpc.status.NOT_FOUND, details: 'There is no such service.' });
  };
  const watch: Grpc.handleServerStreamingCall<HealthRequest, HealthStatus> = (call) => {
    watchers.add(call);
    call.once('cancelled', () => watchers.delete(call));
    call.write(isKnown(call.request) ? 'serving' : 'unknown-service');
  };
  server.register('/grpc.health.v1.Health/Check', check, encodeHealthResponse, decodeHealthRequest, 'unary');
  server.register('/grpc.health.v1.Health/Watch', watch, encodeHealthResponse, decodeHealthRequest, 'serverStream');

  return () => {
    for (const call of watchers) {
      if (isKnown(call.request)) call.write('not-serving');
      call.end();
    }
    watchers.clear();
  };
}
