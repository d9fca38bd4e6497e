import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { TrivetError } from '@trivet/core';
import { type BundleOptions, bundleFunction } from './bundle.js';
import { BUNDLE, DEFAULT_BASE, ENTRY_POINT, HOME, METADATA, PORT, USER } from './layout.js';

/** A folder is known for one of ours by this very text. */
const DOCKERFILE = `# Written by "trivet crossplane package".
FROM ${DEFAULT_BASE}
COPY ${METADATA} /${METADATA}
COPY . ${HOME}/
WORKDIR ${HOME}
USER ${USER}
EXPOSE ${PORT}
ENTRYPOINT [${ENTRY_POINT.map((word) => `"${word}"`).join(', ')}]
`;

export interface PackageOptions extends BundleOptions {
  /** The folder to write. It must be new, empty, or from an earlier call. */
  readonly out: string;
}

function isOurs(out: string): boolean {
  if (!existsSync(out)) return true;
  if (!statSync(out).isDirectory()) return false;
  if (readdirSync(out).length === 0) return true;
  const dockerfile = join(out, 'Dockerfile');
  const holdsProject = !relative(out, '.').startsWith('..');
  return !holdsProject && existsSync(dockerfile) && readFileSync(dockerfile, 'utf8') === DOCKERFILE;
}

/**
 * Writes a build context for the function's image: the bundle, the package's metadata and a Dockerfile.
 * The same sources give the same bytes.
 *
 * @example
 * ```ts
 * import { packageFunction } from '@trivet/function-image';
 *
 * await packageFunction(['app.ts'], { out: 'function' });
 * ```
 */
export async function packageFunction(
  files: readonly string[],
  options: PackageOptions,
): Promise<{ functionName: string }> {
  const { out } = options;
  if (!isOurs(out)) {
    const problem = `${out} holds other files, or a Dockerfile that has been edited.`;
    throw new TrivetError('not-empty', problem, {
      fix: 'Remove it, or choose another folder with `out`.',
      options: ['out'],
      source: undefined,
    });
  }
  const { functionName, code, metadata } = await bundleFunction(files, options);

  // A builder copies these modes into the image, whose user owns none of it. So the umask must not decide them.
  mkdirSync(out, { recursive: true });
  chmodSync(out, 0o755);
  for (const [name, text] of Object.entries({ [BUNDLE]: code, [METADATA]: metadata, Dockerfile: DOCKERFILE })) {
    writeFileSync(join(out, name), text);
    chmodSync(join(out, name), 0o644);
  }
  return { functionName };
}
