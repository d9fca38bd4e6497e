import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = join(import.meta.dirname, 'kro-cases');
const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const namesIn = (kind, suffix) =>
  readdirSync(join(folder, kind))
    .filter((file) => file.endsWith(suffix))
    .map((file) => file.slice(0, -suffix.length));

const caseOf = (kind, name) => ({
  name,
  file: join(folder, kind, `${name}.ts`),
  specs: json(join(folder, kind, `${name}.specs.json`)),
});

/** The programs in one folder of `kro-cases`, each with its specs. */
export const casesIn = (kind) => namesIn(kind, '.ts').map((name) => caseOf(kind, name));

/** The programs that version 0.1.0 compiled, each with the RGD that it wrote. Those files are never written again. */
export const releasedCases = namesIn('released', '.rgd.json').map((name) => ({
  ...caseOf(existsSync(join(folder, 'natural', `${name}.ts`)) ? 'natural' : 'released', name),
  released: json(join(folder, 'released', `${name}.rgd.json`)),
}));

/** The cases that kro cannot run, each with what its refusal says. All others compile. */
export const REFUSED = {
  'blackbox-exporter': 'YAML.stringify does something with a value from the spec',
  'yaml-stringify': 'YAML.stringify does something with a value from the spec',
  'metrics-server': 'carries state from one item to the next',
  'domain-pattern': 'over 1,000 nested repeats',
  'flag-pattern': 'a pattern with flags',
};
