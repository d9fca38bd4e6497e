import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { note, print } from '../frame/output.js';
import { packageJson } from '../init/package-json.js';

const template = (name: string): string => readFileSync(new URL(`../../template/${name}`, import.meta.url), 'utf8');

const SAMPLES = ['app.ts', 'app.test.ts', 'values.yaml'];

export default defineCommand({
  description:
    'It writes a composition, its test and its values into DIR, or the current folder. It replaces no file:\n' +
    'an existing package.json only gains the scripts and dependencies that it lacks.',
  args: ['[DIR]'],
  flags: {},
  examples: [['Start a project in a new folder', 'trivet init shop && cd shop && npm install && npm test']],
  async run({ args: [dir = '.'] }) {
    const path = (name: string): string => join(dir, name);
    const isFile = existsSync(dir) && !statSync(dir).isDirectory();
    const taken = isFile ? dir : SAMPLES.map(path).find((file) => existsSync(file));
    if (taken) throw new CliError('file-exists', `${taken} exists.`, 'Give a new folder: trivet init DIR.');

    const existing = existsSync(path('package.json')) ? readFileSync(path('package.json'), 'utf8') : undefined;
    const settings = { 'tsconfig.json': template('tsconfig.json'), '.gitignore': 'node_modules/\n' };
    const files = [
      ...SAMPLES.map((name) => [name, template(name)] as const),
      ...Object.entries(settings).filter(([name]) => !existsSync(path(name))),
      ['package.json', packageJson(resolve(dir), existing)] as const,
    ];
    mkdirSync(dir, { recursive: true });
    for (const [name, text] of files) writeFileSync(path(name), text);
    print(files.map(([name]) => `${path(name)}\n`).join(''));
    note(
      `\nNext${dir === '.' ? '' : `, in ${dir}`}:\n  npm install\n  npm test\n  npx trivet render app.ts -f values.yaml`,
    );
  },
});
