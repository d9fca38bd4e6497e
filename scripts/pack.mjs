// Packs the built packages as a release does, into the given folder or else into tarballs/.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { published, root } from './published.mjs';

const [given] = process.argv.slice(2);
const folder = given ?? join(root, 'tarballs');
// Those of older versions would be installed along with the new ones.
if (!given) rmSync(folder, { recursive: true, force: true });
const filters = published.map(({ manifest }) => `--filter=${manifest.name}`);
execFileSync('pnpm', [...filters, 'pack', '--pack-destination', folder], { cwd: root });
console.log(`Packed ${published.length} packages into ${folder}`);
