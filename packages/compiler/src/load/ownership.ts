import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

interface Package {
  readonly name?: string;
  readonly private?: boolean;
  readonly dependencies?: object;
  readonly peerDependencies?: object;
}

const isTrivet = (name: string): boolean => name.startsWith('@trivet/') || name === 'trivet';

/** Tells the user's code, and libraries of compositions, from Trivet's own packages and from all others. */
export class Ownership {
  private readonly packages = new Map<string, Package>();

  /** The nearest named package. A `package.json` that only sets the module type does not count. */
  private packageAt(folder: string): Package {
    let found = this.packages.get(folder);
    if (!found) {
      const file = join(folder, 'package.json');
      const own: Package = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) : {};
      found = own.name !== undefined || dirname(folder) === folder ? own : this.packageAt(dirname(folder));
      this.packages.set(folder, found);
    }
    return found;
  }

  isLifted(path: string): boolean {
    const { name = '', dependencies, peerDependencies, private: isPrivate } = this.packageAt(dirname(path));
    const parts = path.split(sep);
    if (isTrivet(name) && parts.includes('dist') && (!isPrivate || parts.includes('node_modules'))) return false;
    return !parts.includes('node_modules') || Object.keys({ ...dependencies, ...peerDependencies }).some(isTrivet);
  }
}
