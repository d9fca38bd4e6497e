// Tells from a refusal's words whether it says only "not yet". A deploy waits those out, and a diff passes over them.

/** What controllers put right by themselves in a new namespace, or for a new quota. */
const CATCHING_UP = /serviceaccount "default" not found|status unknown for quota/;

/** Refusals that depend on another object, which they name. */
const NAMES_A_CAUSE = /(not|was) found|does not exist|quota: |ValidatingAdmissionPolicy '/;

export const isCatchingUp = (words: string): boolean => CATCHING_UP.test(words);

/** The words of a refusal that may name the object that it depends on. It begins with the refused object's own name. */
export function causesNamedIn(words: string): Set<string> {
  const cause = words.replace(/^.*?"[^"]*" is (forbidden|invalid): /, '');
  return new Set(NAMES_A_CAUSE.test(cause) ? cause.match(/\w[\w.:-]*\w|\w/g) : []);
}
