/**
 * The keys of the labels and annotations that tools keep on an instance for themselves. `self` never shows them: they
 * differ by back end, and a body that copied one would mislead its tool. kro gets this as an RE2 pattern.
 */
export const BOOKKEEPING =
  '^((internal[.])?kro[.]run|crossplane[.]io|trivet[.]dev|(applyset|kubectl)[.]kubernetes[.]io)/|^app[.]kubernetes[.]io/managed-by$';

const pattern = new RegExp(BOOKKEEPING);

/** The keys of `map` that are the user's, sorted. */
export const usersKeys = (map: Readonly<Record<string, string>> = {}): string[] =>
  Object.keys(map)
    .filter((key) => !pattern.test(key))
    .sort();

export const usersOwn = (map: Readonly<Record<string, string>> | undefined): Record<string, string> =>
  map ? Object.fromEntries(usersKeys(map).map((key) => [key, map[key] as string])) : {};
