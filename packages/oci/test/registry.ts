// A real registry, images made by another tool, and a server to put before the registry for logins and faults.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findTool } from '@trivet/testing';
import { afterAll, onTestFinished } from 'vitest';

const program = await findTool('crane');
const scratch = mkdtempSync(join(tmpdir(), 'trivet-registry-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A new folder with these files. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(scratch, 'files-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Keeps a client away from the logins of the machine. */
export const noLogins = { DOCKER_CONFIG: folderOf() };
export const loginsOf = (config) => ({ DOCKER_CONFIG: folderOf({ 'config.json': JSON.stringify(config) }) });
export const basic = (pair) => Buffer.from(pair).toString('base64');

export async function crane(...args) {
  const { stdout } = await promisify(execFile)(program, args, { env: noLogins, maxBuffer: 2 ** 26 });
  return stdout.trim();
}

/** Starts a registry that lasts as long as the test file, and gives its host. */
export async function startRegistry() {
  const child = spawn(program, ['registry', 'serve', '--address', '127.0.0.1:0'], { env: noLogins });
  afterAll(() => void child.kill());
  child.stdout.resume();
  const [line] = await once(child.stderr, 'data');
  child.stderr.resume();
  return `127.0.0.1:${/port (\d+)/.exec(line)[1]}`;
}

/** Has crane push an image in Docker's format, with a layer for each set of files. */
export async function makeImage(name, layers, platform = 'linux/amd64') {
  const archives = [];
  for (const files of layers) {
    const folder = folderOf(files);
    await promisify(execFile)('tar', ['-cf', `${folder}.tar`, '-C', folder, '.']);
    archives.push('--new_layer', `${folder}.tar`);
  }
  await crane('append', ...archives, '--new_tag', name);
  await crane('mutate', name, '--set-platform', platform, '--cmd', 'shell', '--env', 'PATH=/bin');
  return name;
}

/** Has crane push an index, with an image of these files and one of its own for each platform. */
export async function makeIndex(name, platforms, files = {}) {
  const manifests = [];
  for (const platform of platforms) {
    const image = await makeImage(`${name}-${platform.replaceAll('/', '-')}`, [{ ...files, platform }], platform);
    manifests.push('--manifest', image);
  }
  await crane('index', 'append', '--docker-empty-base', ...manifests, '--tag', name);
  return name;
}

/** Listens on this machine until the test ends, and gives the host. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** A server before `registry`. `intercept` returns true for a request that it has dealt with. `seen` lists them all. */
export async function startFront(registry, intercept = () => false, tls = undefined) {
  const seen = [];
  const handle = async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ method, url, authorization: headers.authorization });
    if (await intercept(request, response)) return;
    const onward = http.request(`http://${registry}${url}`, { method, headers }, (answer) => {
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.on('error', () => onward.destroy()).pipe(onward.on('error', () => response.destroy()));
  };
  return { host: await listen(tls ? https.createServer(tls, handle) : http.createServer(handle)), seen };
}

/** For `startFront`: lets in only those who give `user:password`. */
export const requireBasic = (pair) => (request, response) =>
  request.headers.authorization !== `Basic ${basic(pair)}` &&
  response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end();
