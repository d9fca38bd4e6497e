/** Bytes in one file. */
export const MAX_BYTES = 32 * 2 ** 20;

/** Levels of maps and lists. The deepest published CRDs have about forty. */
export const MAX_DEPTH = 200;

/** What the aliases of one file may add, in characters. Each node counts as {@link NODE_WEIGHT} besides its text. */
export const MAX_EXPANSION = 8 * 2 ** 20;
export const NODE_WEIGHT = 32;

/** Characters that may be parsed again in one file to accept lines that only kubectl's parser allows. */
export const MAX_REPARSED = 32 * 2 ** 20;

/** What is left of the limits that hold for a file as a whole. */
export interface Budget {
  expansion: number;
  reparsed: number;
}
