import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { releases } from '../src/binaries/releases.js';
import { findTool } from '../src/index.js';

let root: string;
let mirror: Server;
let env: NodeJS.ProcessEnv;
let files: Map<string, string | Buffer>;
let requests: string[];

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), 'trivet-tools-'));
  files = new Map();
  requests = [];
  mirror = createServer((request, response) => {
    requests.push(request.url);
    const body = files.get(`https:/${request.url}`);
    response.writeHead(body ? 200 : 404).end(body);
  }).listen(0, '127.0.0.1');
  await once(mirror, 'listening');
  env = {
    PATH: '',
    TRIVET_TOOLS_DIR: join(root, 'tools'),
    TRIVET_DOWNLOAD_MIRROR: `http://127.0.0.1:${mirror.address().port}`,
  };
});

afterEach(() => {
  mirror.close();
  rmSync(root, { recursive: true });
});

function program(path, script = 'echo hello') {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

function publish(tool) {
  const source = releases[tool].upstream(process.platform, process.arch === 'x64' ? 'amd64' : process.arch);
  const file = program(`release/${source.member ?? tool}`, `echo ${tool}`);
  const body = source.member
    ? execFileSync('tar', ['-cz', '-C', join(root, 'release'), source.member])
    : readFileSync(file);
  const sum = createHash('sha256').update(body).digest('hex');
  const listing = `${'0'.repeat(64)}  other.zip\n${sum}  ${source.url.split('/').pop()}\n`;
  files.set(source.url, body).set(source.checksumUrl, source.member ? listing : sum);
  return source;
}

test('KUBEBUILDER_ASSETS wins over PATH, which fills its gaps', async () => {
  const [etcd, manager] = [program('assets/etcd'), program('path/kube-controller-manager'), program('path/etcd')];
  env = { ...env, KUBEBUILDER_ASSETS: join(root, 'assets'), PATH: join(root, 'path') };
  expect(await findTool('etcd', { env })).toBe(etcd);
  expect(await findTool('kube-controller-manager', { env })).toBe(manager);
});

test('a kubectl on PATH counts only beside an API server', async () => {
  program('stray/kubectl');
  env.PATH = `${join(root, 'stray')}:${join(root, 'set')}`;
  publish('kubectl');
  expect(await findTool('kubectl', { env })).toContain('/tools/kubectl-v1.34.3/');
  program('set/kube-apiserver');
  const matching = program('set/kubectl');
  expect(await findTool('kubectl', { env })).toBe(matching);
});

test.each(['kube-apiserver', 'etcd', 'helm'])('%s is downloaded once, however many callers race', async (tool) => {
  publish(tool);
  const paths = await Promise.all([1, 2, 3].map(() => findTool(tool, { env })));
  expect(new Set([...paths, await findTool(tool, { env })]).size).toBe(1);
  expect(execFileSync(paths[0], { encoding: 'utf8' })).toBe(`${tool}\n`);
  expect(requests).toHaveLength(2);
});

test('a download with the wrong checksum is refused, and nothing is cached', async () => {
  files.set(publish('kubectl').url, 'something else');
  await expect(findTool('kubectl', { env })).rejects.toMatchObject({
    code: 'tool-missing',
    message: expect.stringContaining('not the published'),
  });
  expect(readdirSync(join(root, 'tools'))).toEqual([]);
});

test('what a killed installer left behind is cleared', async () => {
  publish('kubectl');
  const dead = execFileSync('/bin/sh', ['-c', 'echo $$'], { encoding: 'utf8' }).trim();
  program(`tools/kubectl-v1.34.3.partial-${dead}/bin/kubectl`, 'exit 1');
  symlinkSync(dead, join(root, 'tools/kubectl-v1.34.3.lock'));
  await findTool('kubectl', { env });
  expect(readdirSync(join(root, 'tools'))).toEqual(['kubectl-v1.34.3']);
});

test('a conda that fails is reported, and the download is tried next', async () => {
  env.PATH = dirname(program('path/mamba', 'echo "no such package" >&2; exit 1'));
  await expect(findTool('etcd', { env })).rejects.toThrow(/conda-forge: .*no such package.*HTTP 404/s);
  publish('etcd');
  expect(await findTool('etcd', { env })).toContain('/tools/etcd-v');
});
