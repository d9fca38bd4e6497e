import { createHash, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Built } from './build.js';

const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

const CONFIGURATION = ['package.json', 'tsconfig.json'];
const MODULES = /\.(?:[cm]?[jt]sx?|json)$|^node_modules$/;

/** What changes whenever the file does. A change time cannot be set back, unlike a modification time. */
function fileStamp(path: string): string {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : '';
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

/** The state of everything that decides the bundle: its inputs, what lies beside them, and the configuration above. */
function fingerprint(inputs: readonly string[]): string {
  const folders = [...new Set(inputs.map(dirname))];
  const beside = folders.map((folder) => readdirSync(folder).filter((name) => MODULES.test(name)));
  const above = [...new Set([...folders, ...folders.flatMap(foldersAbove)])];
  const configuration = above.flatMap((folder) => CONFIGURATION.map((name) => join(folder, name)));
  return digest(JSON.stringify([beside, [...inputs, ...configuration].map(fileStamp)]));
}

interface Entry {
  readonly inputs: readonly string[];
  readonly fingerprint: string;
  readonly bundle: string;
}

/** The compiled form of one file, kept between processes. */
export class Cached {
  private folder: string;

  constructor(key: string) {
    const home =
      process.env.TRIVET_CACHE_DIR ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'trivet');
    this.folder = join(home, 'compiled', digest(`${key} ${import.meta.url}`));
  }

  /** The path of the bundle, if nothing that it was made from has changed. */
  read(): string | undefined {
    try {
      const entry: Entry = JSON.parse(readFileSync(join(this.folder, 'entry.json'), 'utf8'));
      const bundle = join(this.folder, entry.bundle);
      return fileStamp(bundle) && entry.fingerprint === fingerprint(entry.inputs) ? bundle : undefined;
    } catch {
      return undefined;
    }
  }

  /** Stores a bundle whose build began at `started`, and returns its path. */
  write({ code, inputs: sources }: Built, started: number): string {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      return this.store(code, sources, started);
    } catch {
      // A read-only home must not stop a deploy.
      this.folder = mkdtempSync(join(tmpdir(), 'trivet-'));
      process.once('exit', () => rmSync(this.folder, { recursive: true, force: true }));
      return this.store(code, sources, started);
    }
  }

  private store(code: string, sources: readonly string[], started: number): string {
    const inputs = [...sources, fileURLToPath(import.meta.url)];
    const bundle = `${digest(code)}.mjs`;
    const put = (name: string, text: string): void => {
      const draft = join(this.folder, randomUUID());
      writeFileSync(draft, text, { mode: 0o600 });
      renameSync(draft, join(this.folder, name));
    };
    // Another process may be about to import a recent one.
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? started) < started - 3_600_000)
        rmSync(path, { force: true });
    }
    put(bundle, code);
    // A file that was saved during the build may or may not be in it.
    const isSettled = inputs.every((input) => statSync(input).ctimeMs < started);
    if (isSettled)
      put('entry.json', JSON.stringify({ inputs, fingerprint: fingerprint(inputs), bundle } satisfies Entry));
    return join(this.folder, bundle);
  }
}
