import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CliError } from '../frame/errors.js';

type Fields = Record<string, string>;

interface PackageJson {
  [field: string]: unknown;
  scripts?: Fields;
  dependencies?: Fields;
  devDependencies?: Fields;
}

const SCRIPTS = {
  typecheck: 'tsc',
  test: 'vitest run',
  render: 'trivet render app.ts -f values.yaml',
  deploy: 'trivet deploy app.ts -f values.yaml',
};

function isInstalled(name: string, folder: string): boolean {
  const parent = dirname(folder);
  return existsSync(join(folder, 'node_modules', name)) || (parent !== folder && isInstalled(name, parent));
}

/** The copy that this command line uses: by its version if that was installed as a package, and else by its path. */
function specifierOf(name: string): string {
  let folder = dirname(fileURLToPath(name === '@trivet/cli' ? import.meta.url : import.meta.resolve(name)));
  while (!existsSync(join(folder, 'package.json'))) folder = dirname(folder);
  const { version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return folder.endsWith(join(sep, 'node_modules', name)) ? `^${version}` : `file:${folder}`;
}

function parse(text: string, folder: string): PackageJson {
  try {
    const value = JSON.parse(text.trim());
    if (value?.constructor === Object) return value;
  } catch {
    // Reported below, like any other content that is no object.
  }
  throw new CliError('usage', `${join(folder, 'package.json')} is not a JSON object.`, 'Correct it, or remove it.');
}

/** The project's package.json: a new one, or `existing` with what it lacks. */
export function packageJson(folder: string, existing: string | undefined): string {
  const name =
    basename(folder)
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '-')
      .replace(/^-|-$/g, '') || 'app';
  const project: PackageJson =
    existing === undefined ? { name, private: true, type: 'module' } : parse(existing, folder);
  const listed = { ...project.dependencies, ...project.devDependencies };
  const lacking = (own: string[], others: Fields): Fields => {
    const ours = own.filter((each) => !isInstalled(each, folder)).map((each) => [each, specifierOf(each)]);
    return Object.fromEntries([...ours, ...Object.entries(others)].filter(([each = '']) => !(each in listed)));
  };
  // `npm init` leaves a test script that only fails.
  const scripts = Object.entries(project.scripts ?? {}).filter(
    ([, line]) => !String(line).includes('no test specified'),
  );
  project.scripts = { ...SCRIPTS, ...Object.fromEntries(scripts) };
  project.dependencies = { ...project.dependencies, ...lacking(['@trivet/core', '@trivet/kinds'], { zod: '^4.2.0' }) };
  project.devDependencies = {
    ...project.devDependencies,
    ...lacking(['@trivet/cli', '@trivet/testing'], { typescript: '^7.1.2', vitest: '^4.1.12' }),
  };
  return `${JSON.stringify(project, null, /^[ \t]+/m.exec(existing ?? '')?.[0] ?? 2)}\n`;
}
