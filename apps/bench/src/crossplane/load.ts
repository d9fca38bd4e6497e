// Usage: node dist/crossplane/load.js [--against CHECKOUT] [--rounds 5]
// Many callers over gRPC, each call for a composite of its own. CHECKOUT is another commit, built, to take turns with.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { RunFunctionRequest, RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { Client, credentials } from '@grpc/grpc-js';
import { median } from '../median.js';
import { type Server, startServer } from './load-server.js';
import { compositeOf, readyNodes } from './observed.js';

const CALLERS = 50;
const CALLS_PER_ROUND = 2000;
const SIZE = 10;
const THIS_CHECKOUT = fileURLToPath(new URL('../../../..', import.meta.url));

const { values } = parseArgs({ options: { against: { type: 'string' }, rounds: { type: 'string', default: '5' } } });

const METHOD = '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction';

function requestFor(name: string): Buffer {
  const resources = Object.fromEntries(readyNodes(name, SIZE).map(([key, resource]) => [key, { resource }]));
  const observed = { composite: { resource: compositeOf(name, SIZE, name) }, resources };
  const request = RunFunctionRequest.fromPartial({ meta: { tag: name }, observed });
  return Buffer.from(RunFunctionRequest.encode(request).finish());
}

function checkResponse(name: string, bytes: Buffer | undefined): void {
  assert(bytes);
  const response = RunFunctionResponse.decode(bytes);
  assert.deepEqual([response.meta?.tag, response.results], [name, []]);
  assert.equal(Object.keys(response.desired?.resources ?? {}).length, SIZE);
  assert.deepEqual([...new Set(JSON.stringify(response).match(/xr\d+/g))], [name]);
}

function send(client: Client, request: Buffer): Promise<Buffer | undefined> {
  const raw = (bytes: Buffer): Buffer => bytes;
  return new Promise((resolve, reject) => {
    client.makeUnaryRequest(METHOD, raw, raw, request, (error, answer) => (error ? reject(error) : resolve(answer)));
  });
}

let composites = 0;

/** The callers share the server's cores, so they encode before the clock starts, and check after it has stopped. */
async function callsPerSecond({ port }: Server): Promise<number> {
  const names = Array.from({ length: CALLS_PER_ROUND }, () => `xr${composites++}`);
  const unsent = new Map(names.map((name) => [name, requestFor(name)])).entries();
  const responses = new Map<string, Buffer | undefined>();
  async function keepCalling(): Promise<void> {
    const options = { 'grpc.enable_http_proxy': 0, 'grpc.use_local_subchannel_pool': 1 };
    const client = new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options);
    for (const [name, request] of unsent) responses.set(name, await send(client, request));
    client.close();
  }

  const started = performance.now();
  await Promise.all(Array.from({ length: CALLERS }, keepCalling));
  const seconds = (performance.now() - started) / 1000;
  for (const name of names) checkResponse(name, responses.get(name));
  return CALLS_PER_ROUND / seconds;
}

const servers: Server[] = [];
try {
  servers.push(await startServer(THIS_CHECKOUT));
  if (values.against) servers.push(await startServer(resolve(values.against)));
  // A round that is not counted lets the engine compile each server.
  for (const server of servers) await callsPerSecond(server);

  const ratios: number[] = [];
  for (let round = 1; round <= Number(values.rounds); round++) {
    const rates: number[] = [];
    for (const server of servers) rates.push(await callsPerSecond(server));
    const figures = servers.map((server, at) => `${rates[at]?.toFixed(0)} calls/s in ${server.residentMegabytes()} MB`);
    console.log(`Round ${round}: ${figures.join(', against ')}`);
    const [ours, theirs] = rates;
    if (ours && theirs) ratios.push(ours / theirs);
  }
  if (values.against) console.log(`Median ratio: ${median(ratios).toFixed(2)} (target: at least 0.8)`);
  console.log('No call failed, and each answer named only its own composite.');
} finally {
  for (const server of servers) await server.stop();
}
