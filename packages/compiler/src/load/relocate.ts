// A bundle would otherwise tell where it was built. esbuild writes each file's path into comments, into the keys of its
// CommonJS wrappers and into the source map, and it names variables after folders. So it is shown made-up paths.
//
// Two files may well have one made-up path, such as those of two installed versions of a package, and esbuild would
// take them for one. So each path also gets a tag, made from the real one, which is cut from the finished bundle:
//
//   /home/ann/shop/app.ts  →  relocated:app.ts#trivet-3f…9c  →  relocated:app.ts
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Makes a bundle the same wherever it is built. */
export interface Relocation {
  /** The absolute folder in which the bundle will lie. `import.meta` and `__dirname` then give paths from there. */
  readonly folder: string;
  /** Where a file is to seem to lie: a path relative to the bundle, with forward slashes. */
  readonly pathOf: (file: string) => string;
}

export const RELOCATED = 'relocated';

const TAG = /#trivet-[\da-f]{32}/g;
const MAP_START = '//# sourceMappingURL=data:application/json;base64,';

/** A file as esbuild is to know it. */
interface Disguise {
  readonly namespace: string;
  readonly path: string;
  readonly suffix: string;
}

/** The made-up paths of one build. */
export class Relocator {
  private readonly files = new Map<string, string>();

  constructor(private readonly relocation: Relocation) {}

  disguise(file: string): Disguise {
    const suffix = `#trivet-${createHash('sha256').update(file).digest('hex').slice(0, 32)}`;
    this.files.set(suffix, file);
    return { namespace: RELOCATED, path: this.relocation.pathOf(file), suffix };
  }

  /** The real file behind a name that ends in a tag. */
  fileOf(name: string): string | undefined {
    return this.files.get(name.match(TAG)?.at(-1) ?? '');
  }

  /** The absolute path that a file takes for its own. */
  placeOf(file: string): string {
    return posix.join(this.relocation.folder, this.relocation.pathOf(file));
  }

  /** Cuts the tags from a bundle, and makes the sources of its map, which start at `root`, relative to it. */
  finish(bundle: string, root: URL): string {
    const start = bundle.lastIndexOf(MAP_START) + MAP_START.length;
    const map: { sources: string[] } = JSON.parse(Buffer.from(bundle.slice(start), 'base64').toString());
    const sources = map.sources.map((source) => {
      // A file that brings a map of its own, as each lifted one does, is named by where it really is.
      const url = new URL(source, root);
      const file = this.fileOf(source) ?? (url.protocol === 'file:' ? fileURLToPath(url) : undefined);
      return file ? this.relocation.pathOf(file).split('/').map(encodeSegment).join('/') : source;
    });
    const encoded = Buffer.from(JSON.stringify({ ...map, sourceRoot: undefined, sources })).toString('base64');
    return `${bundle.slice(0, start).replace(TAG, '')}${encoded}\n`;
  }
}

const encodeSegment = (segment: string): string => encodeURIComponent(segment).replaceAll('%40', '@');
