// A chart with some of its calls replaced.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isPlainObject } from '@trivet/core/data';
import { parseValues } from '../../yaml/read.js';
import { toYaml } from '../../yaml/write.js';
import { type ChartFiles, CRD, DEFAULT_VALUES, TEMPLATE } from './files.js';
import { type Rewriter, rewriteCalls } from './rewrite-calls.js';

/** A way to replace calls. Each replacement names a helper, and each helper's name starts with `trivet.`. */
export interface Variation {
  /** A new one for each rendering, so that it may count the calls. */
  rewriter(): Rewriter;
  /** The `define`s of the helpers. */
  readonly helpers: string;
}

export interface Variant {
  /** Those that differ from the chart's. */
  readonly files: ChartFiles;
  readonly values: unknown;
  /** Whether anything differs, and whether anything besides the templates does. */
  readonly isChanged: boolean;
  readonly isDataChanged: boolean;
}

const NEVER_RENDERED = /(^|\/)(Chart\.yaml|values\.schema\.json)$|\.md$/;

function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapTexts(field, change)]));
}

/** With `inData`, calls are replaced in values and in other files too, which a chart may render with `tpl`. */
export function variantOf(
  chart: ChartFiles,
  values: unknown,
  variations: readonly Variation[],
  inData: boolean,
): Variant {
  const rewriters = variations.map((variation) => variation.rewriter());
  let count = 0;
  const rewriter: Rewriter = (name) => {
    const [replacement] = rewriters.flatMap((each) => each(name) ?? []);
    if (replacement) count++;
    return replacement;
  };
  const rewrite = (text: string): string => rewriteCalls(text, rewriter);

  const files = new Map<string, Buffer>();
  function rewriteFile(path: string, bytes: Buffer): void {
    if (!bytes.includes('{{')) return;
    const before = count;
    const text = rewrite(bytes.toString());
    if (count === before) return;
    // A replacement has quotes, which would end a quoted value.
    const content = DEFAULT_VALUES.test(path) ? toYaml(mapTexts(parseValues(bytes, path), rewrite)) : text;
    files.set(path, Buffer.from(content));
  }

  for (const [path, bytes] of chart) if (TEMPLATE.test(path)) rewriteFile(path, bytes);
  const inTemplates = count;
  const isData = (path: string): boolean => ![TEMPLATE, CRD, NEVER_RENDERED].some((pattern) => pattern.test(path));
  for (const [path, bytes] of chart) if (inData && isData(path)) rewriteFile(path, bytes);
  const rewritten = inData ? mapTexts(values, rewrite) : values;

  files.set('templates/_trivet.tpl', Buffer.from(variations.map(({ helpers }) => helpers).join('\n')));
  return { files, values: rewritten, isChanged: count > 0, isDataChanged: count > inTemplates };
}

/** Calls `use` with a folder that holds these files. Of two with one path, the later counts. */
export function inFolder<Result>(files: readonly ChartFiles[], use: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'trivet-chart-'));
  try {
    for (const [path, bytes] of new Map(files.flatMap((each) => [...each]))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
