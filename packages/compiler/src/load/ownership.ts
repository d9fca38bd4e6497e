import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packageFoldersFrom } from './fingerprint.js';

interface Package {
  readonly folder: string;
  readonly name?: string;
  readonly private?: boolean;
  readonly dependencies?: object;
  readonly peerDependencies?: object;
}

const isTrivet = (name: string): boolean => /^(?:@trivet\/|trivet(?:\/|$))/.test(name);

/** They describe the spec and never see it, and they are too large to lift for nothing. */
const SCHEMA_LIBRARY = /^(?:zod|arktype|@ark\/.*|valibot|@valibot\/.*|effect)$/;
/** Lifting takes about a second for each megabyte that is imported. This counts a package with its dependencies. */
const MOST_BYTES = 5_000_000;
const SCRIPT = /\.[cm]?js$/;
const NATIVE = /\.(?:node|wasm|gyp)$/;

/** Tells apart the user's code and libraries of compositions, Trivet's own packages, and general-purpose ones. */
export class Ownership {
  /** The folders of the general-purpose packages that turned out not to work when lifted. */
  readonly leftOut = new Set<string>();
  private readonly packages = new Map<string, Package>();
  private readonly fitting = new Map<string, boolean>();

  constructor(private readonly liftsPackages: boolean) {}

  /** The nearest named package. A `package.json` that only sets the module type does not count. */
  private packageAt(folder: string): Package {
    let found = this.packages.get(folder);
    if (!found) {
      const file = join(folder, 'package.json');
      const own = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) : {};
      const isLast = own.name !== undefined || dirname(folder) === folder;
      found = isLast ? ({ ...own, folder } as Package) : this.packageAt(dirname(folder));
      this.packages.set(folder, found);
    }
    return found;
  }

  private isTrivets(path: string): boolean {
    const { name = '', private: isPrivate } = this.packageAt(dirname(path));
    const parts = path.split(sep);
    return isTrivet(name) && parts.includes('dist') && (!isPrivate || parts.includes('node_modules'));
  }

  leadsToTrivet(specifier: string, importer: string): boolean {
    const path = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier;
    if (!path.startsWith('.') && !isAbsolute(path)) return isTrivet(path);
    const file = resolve(dirname(importer), path);
    return existsSync(file) && this.isTrivets(realpathSync(file));
  }

  /** Whether a file is part of an installed package that knows nothing of Trivet. */
  isPackage(path: string): boolean {
    const { dependencies, peerDependencies } = this.packageAt(dirname(path));
    const usesTrivet = Object.keys({ ...dependencies, ...peerDependencies }).some(isTrivet);
    return path.split(sep).includes('node_modules') && !usesTrivet && !this.isTrivets(path);
  }

  isLifted(path: string): boolean {
    if (!this.isPackage(path)) return !this.isTrivets(path);
    const own = this.packageAt(dirname(path));
    if (!this.liftsPackages || this.leftOut.has(own.folder)) return false;
    if (!this.fitting.has(own.folder)) this.fitting.set(own.folder, this.isFit(own));
    return this.fitting.get(own.folder) === true;
  }

  /** Stops lifting the general-purpose package that `path` is in. False if it is in none. */
  leaveOut(path: string): boolean {
    if (!this.liftsPackages || !this.isPackage(path)) return false;
    this.leftOut.add(this.packageAt(dirname(path)).folder);
    return true;
  }

  /** Whether a package and those that it depends on are small, and JavaScript alone. */
  private isFit(first: Package): boolean {
    if (SCHEMA_LIBRARY.test(first.name ?? '') || !first.folder.split(sep).includes('node_modules')) return false;
    const all = new Set([first]);
    let bytes = 0;
    for (const { folder, dependencies = {} } of all) {
      for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
        if (SCRIPT.test(name)) bytes += statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
        if (NATIVE.test(name) || bytes > MOST_BYTES) return false;
      }
      for (const name of Object.keys(dependencies)) {
        const installed = packageFoldersFrom(folder)
          .map((each) => join(each, name))
          .find(existsSync);
        if (installed) all.add(this.packageAt(realpathSync(installed)));
      }
    }
    return true;
  }
}
