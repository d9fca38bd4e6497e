import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { releases, thisPlatform } from '../src/binaries/releases.js';
import { findTool } from '../src/index.js';

let root: string;
let mirror: Server;
let env: NodeJS.ProcessEnv;
let files: Map<string, string | Buffer>;
let requests: string[];

function pretend(platform, arch) {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.spyOn(process, 'arch', 'get').mockReturnValue(arch);
}

beforeEach(async () => {
  pretend('linux', 'x64');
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
  vi.restoreAllMocks();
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
  const source = releases[tool].upstream(thisPlatform());
  const file = program(`release/${source.member ?? tool}`, `echo ${tool}`);
  let body = readFileSync(file);
  if (source.url.endsWith('.zip'))
    body = Buffer.from(zipSync({ 'README.md': body.subarray(1), [source.member]: body }));
  else if (source.member) body = execFileSync('tar', ['-cz', '-C', join(root, 'release'), source.member]);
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

describe('on a Mac', () => {
  /** It installs the servers, and notes each package that it is asked for. */
  function fakeConda() {
    const install = `/bin/mkdir -p "$5/bin"; /bin/cp ${program('built/server')} "$5/bin/kube-apiserver"`;
    env.PATH = dirname(program('path/micromamba', `echo "$9" >> ${root}/asked; ${install}`));
    writeFileSync(join(root, 'asked'), '');
    return () => readFileSync(join(root, 'asked'), 'utf8');
  }

  test('with Apple Silicon, the servers come from conda-forge and etcd from its zip file', async () => {
    pretend('darwin', 'arm64');
    const asked = fakeConda();
    publish('etcd');
    expect(await findTool('kube-apiserver', { env })).toContain('/tools/kubernetes-server-');
    expect(execFileSync(await findTool('etcd', { env }), { encoding: 'utf8' })).toBe('etcd\n');
    expect(asked()).toBe('kubernetes-server=1.34.3\n');
    expect(requests.map((url) => url.split('/').pop())).toEqual(['SHA256SUMS', 'etcd-v3.6.5-darwin-arm64.zip']);
  });

  test.each([
    ['kubectl', '/bin/darwin/arm64/kubectl'],
    ['helm', '-darwin-arm64.tar.gz'],
    ['kustomize', '_darwin_arm64.tar.gz'],
    ['flux', '_darwin_arm64.tar.gz'],
    ['crane', '_Darwin_arm64.tar.gz'],
  ])('%s needs no conda', async (tool, ending) => {
    pretend('darwin', 'arm64');
    publish(tool);
    expect(execFileSync(await findTool(tool, { env }), { encoding: 'utf8' })).toBe(`${tool}\n`);
    expect(requests.at(-1).slice(-ending.length)).toBe(ending);
  });

  test('with Apple Silicon and no conda, it says at once how to get one', async () => {
    pretend('darwin', 'arm64');
    await expect(findTool('kube-apiserver', { env })).rejects.toMatchObject({
      message: expect.stringContaining('Only conda-forge publishes kube-apiserver for darwin/arm64'),
      fix: expect.stringContaining('brew install micromamba'),
    });
    expect(requests).toEqual([]);
  });

  test('with Intel, it says at once that there are no servers, but takes those that were built by hand', async () => {
    pretend('darwin', 'x64');
    const asked = fakeConda();
    await expect(findTool('kube-apiserver', { env })).rejects.toMatchObject({ fix: expect.stringContaining('kind') });
    expect([asked(), requests]).toEqual(['', []]);

    const own = program('own/kube-apiserver');
    expect(await findTool('kube-apiserver', { env: { ...env, KUBEBUILDER_ASSETS: dirname(own) } })).toBe(own);
  });
});
