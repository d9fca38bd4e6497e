/** A line of the user's code. */
export interface Source {
  readonly file: string;
  readonly line: number;
}

/** Where something happened. Cheap to take: the stack is only printed and searched by {@link locate}. */
export interface Site {
  readonly stack?: string;
}

const FRAME = /^\s+at (?:.*? \()?(?:async )?(.+?):(\d+):\d+\)?$/;

const toPath = (location: string): string =>
  location.startsWith('file://') ? decodeURIComponent(new URL(location).pathname) : location;

/** The folder that holds Trivet's packages, when they run from a checkout. */
const checkout = /^(.*\/packages\/)tracking\/(?:src|dist)\//.exec(toPath(import.meta.url))?.[1];

function isOurs(file: string): boolean {
  if (file.startsWith('node:') || /node_modules\/(?:@trivet\/[^/]+|trivet)\/dist\//.test(file)) return true;
  return (
    checkout !== undefined && file.startsWith(checkout) && /^[^/]+\/(?:src|dist)\//.test(file.slice(checkout.length))
  );
}

export function here(): Site {
  const site = {};
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 16;
  Error.captureStackTrace(site, here);
  Error.stackTraceLimit = limit;
  return site;
}

/** The innermost line of a site, or of an error's stack, that is not Trivet's own. */
export function locate(site: Site | undefined): Source | undefined {
  for (const text of site?.stack?.split('\n') ?? []) {
    const [, location, line] = FRAME.exec(text) ?? [];
    if (location === undefined || location.includes('<anonymous>')) continue;
    const file = toPath(location);
    if (!isOurs(file)) return { file, line: Number(line) };
  }
  return undefined;
}
