import { flag } from './flag.js';

export const namespaceFlag = { namespace: flag.string('NAMESPACE', "The instance's namespace", { short: 'n' }) };

export const valueFlags = {
  values: flag.list('FILE', 'A YAML or JSON file of spec values, or - for stdin; later files win', { short: 'f' }),
  set: flag.list('PATH=VALUE', "One spec value, typed by the spec's schema; wins over files"),
  setString: flag.list('PATH=TEXT', 'One spec value, taken as text just as it is; wins over --set'),
};

/** What makes an instance of a composition: see `loadInstance`. */
export const instanceFlags = {
  name: flag.string('NAME', "The instance's name; by default the composition's kind in lower case"),
  ...namespaceFlag,
  ...valueFlags,
};

export const reuseFlag = {
  reuseValues: flag.boolean('Start from the values of the last good revision; files and --set win over them'),
};

export const breakingFlag = {
  allowBreakingChanges: flag.boolean('Change the definition even if live instances would lose data or stop'),
};

export const clusterFlags = {
  kubeconfig: flag.string('FILE', 'The kubeconfig to use in place of KUBECONFIG or ~/.kube/config'),
  context: flag.string('NAME', 'The kubeconfig context to use'),
};

export const timeoutFlag = { timeout: flag.duration('DURATION', 'How long to wait', { default: '5m' }) };

/** For a command that prints manifests: see `printManifests`. */
export const manifestOutputFlag = {
  output: flag.choice(['yaml', 'json'], 'The format; json is a v1 List', { short: 'o', default: 'yaml' }),
};

/** For a command that prints text for people unless asked for data: see `printData`. */
export const dataOutputFlag = { output: flag.choice(['yaml', 'json'], 'Print data in this format', { short: 'o' }) };
