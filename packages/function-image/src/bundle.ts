import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundle, type LoadOptions } from '@trivet/compiler';
import { functionNameOf } from '@trivet/crossplane';
import { toYaml } from '@trivet/manifests/yaml';
import { embedSources } from './embed-sources.js';
import { entryFor, MAIN } from './entry.js';
import { HOME } from './layout.js';
import { loadCompositions } from './load.js';
import { pathsInImage, portablePath } from './portable-path.js';
import { describe } from './program/describe.js';
import { inScratchFolder } from './scratch.js';
import { verify } from './verify.js';

const ENTRY = 'node_modules/@trivet/function-image/dist/main.mjs';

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

/** The program and the files as one module, which holds no path of this machine. */
function bundleProgram(files: readonly string[], { fallback }: LoadOptions): Promise<string> {
  return inScratchFolder((folder) => {
    const entry = join(folder, 'entry.mjs');
    const modules = files.map((file) => resolve(file));
    writeFileSync(entry, entryFor(fileURLToPath(MAIN), modules));
    const pathOf = (file: string): string => (file === entry ? ENTRY : portablePath(file));
    return bundle(entry, { fallback, relocation: { folder: HOME, pathOf } });
  });
}

/** Bundles the compositions that `files` default-export, and checks that the result works by itself. */
export async function bundleFunction(files: readonly string[], options: BundleOptions): Promise<FunctionBundle> {
  const compositions = await loadCompositions(files, options);
  const functionName = functionNameOf(compositions[0], options);
  const program = await bundleProgram(files, options);
  // This goes at the start of the first line, which the source map leaves free.
  const embedded = embedSources(compositions, (path) => pathsInImage(path, program));
  const code = `${embedded}${program}`;
  await verify(code, describe(compositions), options.signal);

  const metadata = toYaml({
    apiVersion: 'meta.pkg.crossplane.io/v1',
    kind: 'Function',
    metadata: { name: functionName },
    spec: { capabilities: ['composition'] },
  });
  return { functionName, code, metadata };
}
