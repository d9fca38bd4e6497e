/**
 * The keys of the labels and annotations that tools keep on an instance for themselves. `self` never shows them: they
 * differ by back end, and a body that copied one would mislead its tool. kro gets this as an RE2 pattern.
 */
export const BOOKKEEPING =
  '^((internal[.])?kro[.]run|crossplane[.]io|trivet[.]dev|(applyset|kubectl)[.]kubernetes[.]io)/|^app[.]kubernetes[.]io/managed-by$';

const pattern = new RegExp(BOOKKEEPING);

export const usersOwn = (map: Readonly<Record<string, string>> = {}): Record<string, string> =>
  Object.fromEntries(
    Object.entries(map)
      .filter(([key]) => !pattern.test(key))
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
