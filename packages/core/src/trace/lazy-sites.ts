import { here, type Run, type Site } from '@trivet/tracking';

type SiteAt = NonNullable<Run['siteAt']>;

/** An object of a chart is declared some twenty calls below the user's line. */
const DEPTH = 100;

class LazySite implements Site {
  constructor(
    private readonly all: () => readonly Site[],
    private readonly index: number,
  ) {}

  get stack(): string | undefined {
    return this.all()[this.index]?.stack;
  }
}

/**
 * Taking a stack costs more than all the rest of a declaration, and few are ever read. So a trace takes none, and the
 * body, which is deterministic, runs once more when the first one is wanted. `rerun` does that with the given `siteAt`.
 */
export function lazySites(rerun: (siteAt: SiteAt) => unknown): SiteAt {
  let sites: Site[] | undefined;
  const all = (): Site[] => {
    if (sites) return sites;
    const taken: Site[] = [];
    sites = taken;
    try {
      rerun((index) => {
        taken[index] = here(DEPTH);
        return taken[index];
      });
    } catch {
      // The first run meets the same fault, and reports it.
    }
    return taken;
  };
  return (index) => new LazySite(all, index);
}
