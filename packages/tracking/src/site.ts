/** A line of the user's code. */
export interface Source {
  readonly file: string;
  readonly line: number;
}

/** Where something happened. Cheap to take: the stack is only printed and searched by {@link locate}. */
export interface Site {
  readonly stack?: string | undefined;
}

const FRAME = /^\s+at (?:.*? \()?(?:async )?(.+?):(\d+):(\d+)\)?$/;

const toPath = (location: string): string =>
  location.startsWith('file://') ? decodeURIComponent(new URL(location).pathname) : location;

function* linesOf(site: Site | undefined): Generator<Source> {
  for (const text of site?.stack?.split('\n') ?? []) {
    const [, location, line, column] = FRAME.exec(text) ?? [];
    if (location === undefined || location.includes('<anonymous>')) continue;
    // A test runner may print stacks its own way, without Node's source maps.
    const map = process.getBuiltinModule('node:module').findSourceMap(location);
    const origin = location.endsWith('.mjs') && map?.findOrigin(Number(line), Number(column));
    if (origin && 'fileName' in origin) yield { file: toPath(origin.fileName), line: origin.lineNumber };
    else yield { file: toPath(location), line: Number(line) };
  }
}

/** The folder that holds Trivet's packages, when they run from a checkout. A stack knows it even in a bundle. */
let checkout: string | undefined;

function isOurs(file: string): boolean {
  if (file.startsWith('node:') || /node_modules\/(?:@trivet\/[^/]+|trivet)\/dist\//.test(file)) return true;
  checkout ??= /^(.*\/packages\/)tracking\/(?:src|dist)\//.exec([...linesOf(here())][0]?.file ?? '')?.[1] ?? '';
  return checkout !== '' && file.startsWith(checkout) && /^[^/]+\/(?:src|dist)\//.test(file.slice(checkout.length));
}

export function here(depth = 16): Site {
  const site = {};
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = depth;
  Error.captureStackTrace(site, here);
  Error.stackTraceLimit = limit;
  return site;
}

/** The innermost line of a site, or of an error's stack, that is not Trivet's own. */
export function locate(site: Site | undefined): Source | undefined {
  for (const source of linesOf(site)) if (!isOurs(source.file)) return source;
  return undefined;
}
