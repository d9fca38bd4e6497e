// 10,000 requests from 50 callers over gRPC, each for a composite of its own, against a server in another process.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { RunFunctionRequest, RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { Client, credentials } from '@grpc/grpc-js';
import { compositeOf, readyNodes } from './observed.js';

const [REQUESTS, CALLERS, SIZE, BATCH] = [10_000, 50, 10, 2000];

const server = fork(new URL('load-server.js', import.meta.url), { execArgv: ['--expose-gc'] });
const [port] = await once(server, 'message');
const options = { 'grpc.enable_http_proxy': 0, 'grpc.use_local_subchannel_pool': 1 };
const clients = Array.from(
  { length: CALLERS },
  () => new Client(`127.0.0.1:${port}`, credentials.createInsecure(), options),
);

async function reconcile(client: Client, name: string): Promise<void> {
  const resources = Object.fromEntries(readyNodes(name, SIZE).map(([key, resource]) => [key, { resource }]));
  const observed = { composite: { resource: compositeOf(name, SIZE, name) }, resources };
  const request = Buffer.from(
    RunFunctionRequest.encode(RunFunctionRequest.fromPartial({ meta: { tag: name }, observed })).finish(),
  );
  const response = await new Promise<RunFunctionResponse | undefined>((resolve, reject) => {
    const method = '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction';
    client.makeUnaryRequest(
      method,
      () => request,
      RunFunctionResponse.decode,
      undefined,
      (error, answer) => (error ? reject(error) : resolve(answer)),
    );
  });
  assert.deepEqual([response?.meta?.tag, response?.results], [name, []]);
  assert.equal(Object.keys(response?.desired?.resources ?? {}).length, SIZE);
  assert.deepEqual([...new Set(JSON.stringify(response).match(/xr\d+/g))], [name]);
}

const rows: object[] = [];
try {
  for (let sent = 0; sent < REQUESTS; ) {
    const [end, started] = [sent + BATCH, performance.now()];
    await Promise.all(
      clients.map(async (client) => {
        while (sent < end) await reconcile(client, `xr${sent++}`);
      }),
    );
    const perSecond = Math.round(BATCH / ((performance.now() - started) / 1000));
    server.send('memory');
    const [{ heapUsed, rss }] = await once(server, 'message');
    rows.push({
      requests: sent,
      'per second': perSecond,
      'heap MB': Math.round(heapUsed / 1e5) / 10,
      'RSS MB': Math.round(rss / 1e6),
    });
  }
} finally {
  for (const client of clients) client.close();
  server.disconnect();
}
console.table(rows);
console.log('No call failed, and each answer named only its own composite.');
