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

/** Trivet's code, built or as its source maps name it, installed from a registry or from the git URL. */
const INSTALLED = /node_modules\/(?:@trivet\/[^/]+\/(?:src|dist)|trivet\/dist)\//;
/** The same below the root of a checkout. The other apps are users like any other. */
const IN_CHECKOUT = /^(?:packages\/[^/]+|apps\/cli)\/(?:src|dist)\//;

let checkoutRoot: string | undefined;

/** The checkout that this file is in, or else ''. In a bundle only a stack still knows where the file came from. */
function findCheckoutRoot(): string {
  const [ownLine] = linesOf(here());
  return /^(.*\/)packages\/tracking\/(?:src|dist)\//.exec(ownLine?.file ?? '')?.[1] ?? '';
}

function isOurs(file: string): boolean {
  if (file.startsWith('node:') || INSTALLED.test(file)) return true;
  checkoutRoot ??= findCheckoutRoot();
  return checkoutRoot !== '' && file.startsWith(checkoutRoot) && IN_CHECKOUT.test(file.slice(checkoutRoot.length));
}

export function here(depth = 20): Site {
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
