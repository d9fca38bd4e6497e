/** Prefixes under which every key is a tool's own. */
const PREFIXES = [
  'kro.run',
  'internal.kro.run',
  'crossplane.io',
  'trivet.dev',
  'applyset.kubernetes.io',
  'kubectl.kubernetes.io',
  'meta.helm.sh',
  'reconcile.fluxcd.io',
];

/** Keys by which a tool knows its objects. Their neighbours, such as Argo CD's `sync-options`, are the user's. */
const KEYS = [
  'app.kubernetes.io/managed-by',
  'app.kubernetes.io/instance',
  'argocd.argoproj.io/instance',
  'argocd.argoproj.io/installation-id',
  'argocd.argoproj.io/tracking-id',
  'helm.sh/chart',
  'helm.toolkit.fluxcd.io/name',
  'helm.toolkit.fluxcd.io/namespace',
  'kustomize.toolkit.fluxcd.io/checksum',
  'kustomize.toolkit.fluxcd.io/name',
  'kustomize.toolkit.fluxcd.io/namespace',
];

const anyOf = (words: readonly string[]): string => `(${words.join('|').replaceAll('.', '[.]')})`;

/**
 * Matches the keys of the labels and annotations that tools keep on an instance for themselves, in JavaScript and in
 * RE2. `self` never shows them: they differ by back end, and a tool takes an object that copied one for its own, and
 * prunes it.
 */
export const BOOKKEEPING = `^${anyOf(PREFIXES)}/|^${anyOf(KEYS)}$`;

const pattern = new RegExp(BOOKKEEPING);

/** The keys of `map` that are the user's, sorted. */
export const usersKeys = (map: Readonly<Record<string, string>> = {}): string[] =>
  Object.keys(map)
    .filter((key) => !pattern.test(key))
    .sort();

export const usersOwn = (map: Readonly<Record<string, string>> | undefined): Record<string, string> =>
  map ? Object.fromEntries(usersKeys(map).map((key) => [key, map[key] as string])) : {};
