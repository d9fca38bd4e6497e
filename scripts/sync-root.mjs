// Makes the root's dependencies, which an install from the git URL uses, those of the published packages.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, root, rootDependencies } from './published.mjs';

const { devDependencies, ...fields } = manifestIn(root);
const tools = Object.entries(devDependencies).filter(([name]) => !(name in rootDependencies));
const manifest = { ...fields, dependencies: rootDependencies, devDependencies: Object.fromEntries(tools) };
writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
