import { type Names, wordsOf } from '../code/names.js';
import { describe, type Original } from '../read.js';
import { countsOf } from './counts.js';
import type { Item } from './item.js';

/** The word that most names start with. */
function sharedFirstWord(names: readonly string[][]): string | undefined {
  const counts = countsOf(names.map(([first]) => first));
  return [...counts].find(([, count]) => count > 1 && count > names.length / 2)?.[0];
}

function withoutSharedStart(names: readonly string[][]): readonly string[][] {
  const word = sharedFirstWord(names);
  if (word === undefined) return names;
  return withoutSharedStart(names.map((words) => (words[0] === word ? words.slice(1) : words)));
}

/** The names without the start that they share, such as a Helm release's: `shop-redis-auth` becomes auth. */
function stemsOf(originals: readonly Original[]): readonly string[][] {
  const names = originals.map(({ object }) => wordsOf(object.metadata.name));
  const shared = sharedFirstWord(names);
  const isWholeName = names.some((words) => words.length === 1 && words[0] === shared);
  const stems = isWholeName ? names : withoutSharedStart(names);
  return stems.map((words) => (words.length > 0 ? words : ['main']));
}

/** `web` and `ConfigMap` give web, config, map. So do `web-config` and `web-configmap`. */
function withKind(stem: readonly string[], kind: readonly string[]): string[] {
  const last = stem.at(-1) ?? '';
  const isRepeated = stem.length > 1 && (last === kind.join('') || kind.includes(last));
  return isRepeated ? withKind(stem.slice(0, -1), kind) : [...stem, ...kind];
}

/** Gives each object an id, such as `frontend-service`, and a variable to match. */
export function nameObjects(originals: readonly Original[], variables: Names): Item[] {
  const stems = stemsOf(originals);
  const counts = countsOf(originals.map(describe));

  return originals.map((original, index) => {
    const { kind, metadata } = original.object;
    const hasNamesake = counts.get(describe(original)) !== 1;
    const stem = [...(hasNamesake ? wordsOf(metadata.namespace ?? '') : []), ...(stems[index] ?? [])];
    const variable = variables.claim(withKind(stem, wordsOf(kind)));
    const id = variable.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return { ...original, stem, id, variable };
  });
}
