// Writes src/generated again, from the OpenAPI of a local API server: `npm run generate` in this package.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { startControlPlane } from '@trivet/testing';
import { generatedModules } from './modules.mjs';

const cluster = await startControlPlane({ onProgress: console.error });
const modules = await generatedModules(cluster.kubeconfig).finally(() => cluster.stop());
rmSync(new URL('../src/generated', import.meta.url), { recursive: true, force: true });
for (const [file, text] of modules) {
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, text);
}
console.log(`Wrote ${modules.length} files.`);
