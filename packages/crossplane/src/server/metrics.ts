import { createServer } from 'node:http';
import type { Summary } from './answer.js';
import { type Address, type Listener, listen } from './listen.js';

/** From a small steady reconcile to Crossplane's two minutes. */
const BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 120];

export interface Metrics {
  readonly listener: Listener;
  record(summary: Summary, seconds: number): void;
}

/** Serves `/metrics`. Only the `served` kinds become labels, so no request can make the series grow. */
export async function serveMetrics(address: Address, served: ReadonlySet<string>): Promise<Metrics> {
  const { Counter, Histogram, Registry } = await import('prom-client');
  const registry = new Registry();
  const calls = new Counter({
    name: 'trivet_function_calls_total',
    help: 'Calls of the function, by the kind of the composite and by outcome.',
    labelNames: ['group', 'kind', 'outcome'],
    registers: [registry],
  });
  const durations = new Histogram({
    name: 'trivet_function_call_duration_seconds',
    help: 'The time from a request to its response, by the kind of the composite.',
    labelNames: ['group', 'kind'],
    buckets: BUCKETS,
    registers: [registry],
  });

  const server = createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') response.writeHead(404).end();
    else response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
  });
  return {
    listener: await listen(address, (socket) => server.emit('connection', socket)),
    record({ groupKind = '', outcome }, seconds) {
      const [kind = '', ...group] = served.has(groupKind) ? groupKind.split('.') : ['unknown'];
      const labels = { group: group.join('.'), kind };
      calls.inc({ ...labels, outcome });
      durations.observe(labels, seconds);
    },
  };
}
