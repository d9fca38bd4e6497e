import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundle, type LoadOptions } from '@trivet/compiler';
import { TrivetError } from '@trivet/core';
import { functionNameOf } from '@trivet/crossplane';
import { toYaml } from '@trivet/manifests/yaml';
import { embedSources } from './embed-sources.js';
import { loadCompositions } from './load.js';
import { describe } from './program/describe.js';
import { inScratchFolder } from './scratch.js';
import { verify } from './verify.js';

export interface BundleOptions extends LoadOptions {
  /** By default `function-` and the first kind in lower case. */
  readonly functionName?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface FunctionBundle {
  readonly functionName: string;
  /** One ES module that needs only Node. */
  readonly code: string;
  /** The package's metadata, as YAML. */
  readonly metadata: string;
}

function entryFor(files: readonly string[]): string {
  const main = fileURLToPath(new URL('program/main.js', import.meta.url));
  const names = files.map((_, index) => `composition${index}`);
  return [
    `import { main } from ${JSON.stringify(main)};`,
    ...files.map((file, index) => `import ${names[index]} from ${JSON.stringify(resolve(file))};`),
    `main([${names}].map((exported) => exported.default ?? exported));`,
  ].join('\n');
}

/** Bundles the compositions that `files` default-export, and checks that the result works by itself. */
export async function bundleFunction(files: readonly string[], options: BundleOptions): Promise<FunctionBundle> {
  const compositions = await loadCompositions(files, options);
  const functionName = functionNameOf(compositions[0], options);
  const embedded = embedSources(compositions);
  const expected = describe(compositions);
  for (const found of expected) {
    if ('error' in found && found.code === 'unsupported')
      throw new TrivetError(found.code, found.error, { fix: '', source: undefined });
  }

  const code = await inScratchFolder(async (folder) => {
    writeFileSync(join(folder, 'entry.mjs'), entryFor(files));
    return `${embedded}${await bundle(join(folder, 'entry.mjs'), { fallback: options.fallback })}`;
  });
  await verify(code, expected, options.signal);

  const metadata = toYaml({
    apiVersion: 'meta.pkg.crossplane.io/v1',
    kind: 'Function',
    metadata: { name: functionName },
    spec: { capabilities: ['composition'] },
  });
  return { functionName, code, metadata };
}
