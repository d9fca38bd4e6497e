// The released commit, taken from git's history and built by its own scripts, as it would have been published.
import { execSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { project, root } from './project.js';

const RELEASE = 'ebdbc1e';

/** A shallow clone lacks it. */
export const hasRelease = spawnSync('git', ['cat-file', '-e', RELEASE], { cwd: root }).status === 0;

/** Its files in a new folder. */
export function releasedFiles() {
  const folder = dirname(project({ 'release.tar': '' }));
  execSync(`git archive ${RELEASE} | tar -x -C "$FOLDER"`, { cwd: root, env: { ...process.env, FOLDER: folder } });
  return folder;
}

/** Builds these packages in order, and gives a folder in which `@trivet/…` means them. Other packages are today's. */
export function buildRelease(names) {
  const folder = releasedFiles();
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '@trivet'), { recursive: true });
  for (const name of readdirSync(join(root, 'node_modules'))) {
    if (name !== '@trivet') symlinkSync(join(root, 'node_modules', name), join(modules, name));
  }
  const env = { ...process.env, PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter) };
  for (const name of names) {
    const cwd = join(folder, 'packages', name);
    symlinkSync(cwd, join(modules, '@trivet', name));
    execSync(JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8')).scripts.build, { cwd, env });
  }
  return folder;
}
