import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheHome } from '@trivet/tracking';
import type { Built } from './build.js';
import { digest, fingerprint, isUnchangedSince, type Watched, watchedFor } from './fingerprint.js';
import type { Routes } from './routes.js';

interface Entry {
  readonly watched: Watched;
  readonly fingerprint: string;
  readonly bundle: string;
}

const bundleName = (code: string | Buffer): string => `${digest(code)}.mjs`;

/** The compiled form of one file, kept between processes. */
export class Cached {
  private folder: string;

  constructor(key: string) {
    this.folder = join(cacheHome(), 'compiled', digest(`${key} ${import.meta.url}`));
  }

  /** The path of the bundle, if it is whole and nothing that it was made from has changed. */
  read(): string | undefined {
    try {
      const entry: Entry = JSON.parse(readFileSync(join(this.folder, 'entry.json'), 'utf8'));
      if (entry.fingerprint !== fingerprint(entry.watched)) return undefined;
      const bundle = join(this.folder, entry.bundle);
      return bundleName(readFileSync(bundle)) === entry.bundle ? bundle : undefined;
    } catch {
      return undefined;
    }
  }

  /** Stores a bundle whose build began at `started`, and returns its path. */
  write(built: Built, routes: Routes, started: number): string {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      return this.store(built, routes, started);
    } catch {
      // A read-only home must not stop a deploy.
      this.folder = mkdtempSync(join(tmpdir(), 'trivet-'));
      process.once('exit', () => rmSync(this.folder, { recursive: true, force: true }));
      return this.store(built, routes, started);
    }
  }

  private store({ code, inputs }: Built, routes: Routes, started: number): string {
    // Another process may be about to import a recent one.
    for (const name of readdirSync(this.folder)) {
      const path = join(this.folder, name);
      if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? started) < started - 3_600_000)
        rmSync(path, { force: true });
    }
    const bundle = bundleName(code);
    this.put(bundle, code);

    // A file that was saved or deleted during the build may or may not be in it.
    if (routes.areCurrent && inputs.every((input) => existsSync(input))) {
      const watched = watchedFor([...inputs, ...routes.linked, fileURLToPath(import.meta.url)], routes.candidates);
      const entry: Entry = { watched, fingerprint: fingerprint(watched), bundle };
      if (isUnchangedSince(watched, started)) this.put('entry.json', JSON.stringify(entry));
    }
    return join(this.folder, bundle);
  }

  private put(name: string, text: string): void {
    const draft = join(this.folder, randomUUID());
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, join(this.folder, name));
  }
}
