import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** Each package that is published: its folder, the folder's name, and its package.json. */
export const published = ['packages', 'apps']
  .flatMap((parent) => readdirSync(join(root, parent), { withFileTypes: true }).map((entry) => [parent, entry]))
  .filter(
    ([parent, entry]) => entry.isDirectory() && readdirSync(join(root, parent, entry.name)).includes('package.json'),
  )
  .map(([parent, { name }]) => ({
    name,
    folder: join(root, parent, name),
    manifest: manifestIn(join(root, parent, name)),
  }))
  .filter(({ manifest }) => !manifest.private);

const external = published.flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}));
const built = published.map(({ name, manifest }) => [manifest.name, `file:dist/${name}`]);

/** What the root must depend on: the built packages, and all that they need. */
export const rootDependencies = Object.fromEntries(
  [...new Map([...external, ...built])].sort(([a], [b]) => (a < b ? -1 : 1)),
);
