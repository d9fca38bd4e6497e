/** A sentence, with a space after it, that names the likeliest word; or nothing when none is close. */
export function didYouMean(word: string, known: Iterable<string>): string {
  const [best] = [...known]
    .map((candidate) => ({ candidate, cost: distance(word, candidate) }))
    .filter(({ cost }) => cost <= Math.min(2, word.length / 2))
    .sort((a, b) => a.cost - b.cost);
  return best ? `Did you mean "${best.candidate}"? ` : '';
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + Number(letter !== b[j])));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}
