import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { describe, expect, test } from 'vitest';
import { manifestIn, published, root, rootDependencies } from '../scripts/published.mjs';
import { pack, run, scratchFolder } from './tarballs.js';

const scratch = scratchFolder();
const tarballs = await pack(scratch);
const tool = (name) => join(root, 'node_modules/.bin', name);

describe.each(published)('$manifest.name', ({ name, manifest }) => {
  test('says what it is and needs, and holds its licence and README but no sources', async () => {
    expect(manifest).toMatchObject({ license: 'Apache-2.0', type: 'module', engines: manifestIn(root).engines });
    expect(Object.keys(manifest)).toEqual(expect.arrayContaining(['description', 'exports', 'files', 'sideEffects']));
    const files = (await run(scratch, ['tar', '-tzf', tarballs[name]])).split('\n');
    expect(files).toEqual(expect.arrayContaining(['package/LICENSE', 'package/README.md']));
    expect(files.filter((file) => /^package\/(src|test|scripts)\//.test(file))).toEqual([]);
  });

  test('passes publint and attw', async () => {
    const bytes = new Uint8Array(readFileSync(tarballs[name]));
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, strict: true, level: 'warning' });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
    const { problems = [] } = await checkPackage(createPackageFromTarballData(bytes));
    // The packages are ES modules, and no `require` is meant to find them.
    expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([]);
  });
});

test('the root lists what an install from the git URL needs (run `node scripts/sync-root.mjs`, then `pnpm install`)', () => {
  const { dependencies, devDependencies } = manifestIn(root);
  expect(dependencies).toEqual(rootDependencies);
  // npm reads the root too, and does not know this protocol.
  expect(JSON.stringify(devDependencies)).not.toContain('workspace:');
});

/** Runs `changeset version` on a copy of the workspace with these changesets, and gives the packages that it bumps. */
async function bumpedBy(changesets) {
  const copy = mkdtempSync(join(scratch, 'workspace-'));
  const manifests = published.map(({ folder }) => join(relative(root, folder), 'package.json'));
  for (const file of ['package.json', 'pnpm-workspace.yaml', '.changeset/config.json', ...manifests]) {
    cpSync(join(root, file), join(copy, file));
  }
  mkdirSync(join(copy, 'node_modules'));
  for (const [index, text] of changesets.entries()) writeFileSync(join(copy, `.changeset/${index}.md`), text);
  await run(copy, [tool('changeset'), 'version']);
  const bumped = published.filter(
    ({ manifest }, i) => manifestIn(join(copy, manifests[i], '..')).version !== manifest.version,
  );
  return bumped.map(({ name }) => name).sort();
}

test('a changeset bumps its package and those that depend on it, and no other', async () => {
  // A new major version leaves the range of every dependent.
  const trial = '---\n"@trivet/codegen": major\n"@trivet/tracking": patch\n---\n\nA trial.\n';
  expect(await bumpedBy([trial])).toEqual(['cli', 'codegen', 'tracking']);
});

test('the changesets that wait for a release bump every package that they name', async () => {
  const files = readdirSync(join(root, '.changeset')).filter((file) => file.endsWith('.md'));
  const changesets = files.map((file) => readFileSync(join(root, '.changeset', file), 'utf8'));
  const named = [...changesets.join('').matchAll(/@trivet\/([\w-]+)['"]: /g)].map(([, name]) => name);
  expect(await bumpedBy(changesets)).toEqual(expect.arrayContaining(named));
});
