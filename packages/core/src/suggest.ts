function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of [...a].entries()) {
    const above = row;
    row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      row.push(Math.min((above[j] ?? 0) + (letter === b[j] ? 0 : 1), (above[j + 1] ?? 0) + 1, (row[j] ?? 0) + 1));
    }
  }
  return row[b.length] ?? 0;
}

/** A sentence that offers the likely spelling of `word`, if one of the choices is close. */
export function didYouMean(word: string, choices: readonly string[]): string | undefined {
  const [best] = choices
    .map((choice) => ({ choice, cost: distance(word.slice(0, 100).toLowerCase(), choice.toLowerCase()) }))
    .sort((a, b) => a.cost - b.cost);
  return best && best.cost <= Math.max(2, word.length / 3) ? `Did you mean "${best.choice}"?` : undefined;
}

/** A sentence that offers the likely spelling of `word`, or else lists the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return 'It has no fields.';
  return (
    didYouMean(word, choices) ?? `Choose from: ${choices.slice(0, 12).join(', ')}${choices.length > 12 ? ', …' : '.'}`
  );
}
