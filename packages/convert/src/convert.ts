import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadComposition } from '@trivet/compiler';
import { type Composition, TrivetError } from '@trivet/core';
import { format } from 'prettier';
import type { Conversion, Draft } from './conversion.js';
import { draftOfObjects } from './objects/draft.js';
import { readSources, type Source } from './read.js';
import { draftOfXrd, isAboutXrd } from './xrd/draft.js';

/** The code that is checked finds the packages that it imports among this one's. */
const fallback = fileURLToPath(new URL('..', import.meta.url));

/** Loads the files as any command would, and compares. */
async function differenceOf(files: Conversion['files'], main: string, draft: Draft): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'trivet-convert-'));
  try {
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    return draft.differenceFrom(await loadComposition<Composition>(join(folder, main), { fallback }));
  } catch (error) {
    // The line of a file that was never written would help nobody.
    if (error instanceof TrivetError) return [error.id, error.problem].filter(Boolean).join(': ');
    throw error;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Writes manifests as a composition, or an XRD as a definition. It then runs that code, and throws `not-converted`
 * unless it gives the same objects, or the same schema.
 *
 * @param file The name that the composition's file will have. Its kind is named after it.
 *
 * @example
 * ```ts
 * import { readFileSync } from 'node:fs';
 * import { convert } from '@trivet/convert';
 *
 * const { files, notes } = await convert([{ file: 'shop.yaml', content: readFileSync('shop.yaml') }], 'shop.ts');
 * console.log(files.get('shop.ts'), notes);
 * ```
 */
export async function convert(sources: readonly Source[], file: string): Promise<Conversion> {
  const input = readSources(sources);
  const main = basename(file);
  const draft = isAboutXrd(input) ? draftOfXrd(input) : draftOfObjects(input, parse(main).name);
  const code = await format(draft.code, { parser: 'babel', singleQuote: true, printWidth: 120 });
  const files = new Map([[main, code], ...draft.otherFiles]);

  const difference = await differenceOf(files, main, draft);
  if (difference === undefined) return { files, spec: draft.spec, notes: draft.notes };
  const fix = 'Correct that in the input, or leave it out and add it by hand.';
  throw new TrivetError('not-converted', `The code would not match its input. ${difference}`, {
    fix,
    source: undefined,
  });
}
