// Follows docs/tutorial.md: runs each `console` block, and makes each `diff` block's edit to app.ts.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';
import { project, root } from './project.js';

const { KRO_KUBECONFIG } = process.env;
const plane = KRO_KUBECONFIG ? undefined : await startControlPlane();
afterAll(() => plane?.stop());

const folder = dirname(project({ 'package.json': '{}' }));
mkdirSync(join(folder, 'node_modules'));
for (const name of ['@trivet', 'zod'])
  symlinkSync(join(root, 'node_modules', name), join(folder, 'node_modules', name));

const env = {
  ...process.env,
  KUBECONFIG: KRO_KUBECONFIG ?? plane.kubeconfig,
  KUBECACHEDIR: join(folder, '.kube'),
  NO_COLOR: '1',
  NODE: process.execPath,
  TRIVET: join(root, 'apps/cli/bin.js'),
  KUBECTL: await findTool('kubectl'),
};

function shell(command) {
  const line = command.replace(/^npx trivet/, '"$NODE" "$TRIVET"').replace(/^kubectl/, '"$KUBECTL"');
  return new Promise((resolve) => {
    execFile('sh', ['-c', line], { cwd: folder, env }, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr });
    });
  });
}

/** A cluster chooses its own addresses. Numbering them still shows whether one has changed. */
function addressNumbering() {
  const seen = [];
  const numberOf = (address) => (seen.includes(address) ? seen.indexOf(address) : seen.push(address) - 1);
  return (text) => text.trim().replace(/\d+\.\d+\.\d+\.\d+/g, (address) => `<address ${numberOf(address)}>`);
}
const [asPrinted, asShown] = [addressNumbering(), addressNumbering()];

async function runCommands(block) {
  for (const session of block.split(/^\$ /m).slice(1)) {
    const [command, ...shown] = session.split('\n');
    const { code, stdout, stderr } = await shell(command);
    expect(code, `${command}\n${stderr}`).toBe(command.includes(' plan ') ? 1 : 0);
    expect(asPrinted(stdout), command).toBe(asShown(shown.join('\n')));
  }
}

function edit(block) {
  const file = join(folder, 'app.ts');
  for (const [, before, after] of block.matchAll(/^-(.*)\n\+(.*)$/gm)) {
    const source = readFileSync(file, 'utf8');
    expect(source).toContain(before);
    writeFileSync(file, source.replace(before, after));
  }
}

async function follow(text) {
  const blocks = [...text.matchAll(/^```(console|diff)\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(1);
  for (const [, language, block] of blocks) await (language === 'diff' ? edit(block) : runCommands(block));
}

const [beginning, onKro] = readFileSync(join(root, 'docs/tutorial.md'), 'utf8').split('## Move to kro');

test('the tutorial prints what it shows, from init to a plan', () => follow(beginning), 300_000);

test.skipIf(!KRO_KUBECONFIG)('and so does its move (skipped without KRO_KUBECONFIG)', () => follow(onKro), 300_000);
