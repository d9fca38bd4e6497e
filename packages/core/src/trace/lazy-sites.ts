import type { Site } from '@trivet/tracking';
import type { Tracer } from './tracer.js';

class LazySite implements Site {
  constructor(
    private readonly find: (id: string) => Site | undefined,
    private readonly id: string,
  ) {}

  get stack(): string | undefined {
    return this.find(this.id)?.stack;
  }
}

/**
 * Taking a stack costs more than all the rest of a declaration, and few are ever read. So a trace takes none, and the
 * body, which is deterministic, runs once more when the first one is wanted.
 */
export function lazySites(create: () => Tracer, run: (tracer: Tracer) => unknown): (id: string) => Site {
  let tracer: Tracer | undefined;
  const find = (id: string): Site | undefined => {
    if (!tracer) {
      tracer = create();
      try {
        run(tracer);
      } catch {
        // The first run meets the same fault, and reports it.
      }
    }
    return tracer.declarations.get(id)?.site;
  };
  return (id) => new LazySite(find, id);
}
