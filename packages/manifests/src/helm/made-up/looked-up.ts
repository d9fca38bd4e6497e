// A chart that can see the cluster makes a password up only once, and from then on looks it up. So from the second deploy
// on there is nothing made up about it, nor about its checksum. But that checksum is now another, as the first was of a
// password that was thrown away, and under Helm the pods restart for nothing.
import type { MadeUp, MadeUpPiece } from '@trivet/core/backend';
import { isPlainObject, valueAt } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import type { ParsedManifest } from '../../yaml/read.js';
import { type Field, withFields } from '../fields.js';
import type { LiveObjects } from './live.js';
import { isChecksumAt, objectKey, slotKey } from './slots.js';

const POD_ANNOTATIONS = ['spec', 'template', 'metadata', 'annotations'];
/** The label of a checksum that is kept although it is no longer made up. Its stand-in is the one that it hides. */
const HIDES = 'hides';

export interface Carried {
  readonly objects: readonly ParsedManifest[];
  readonly madeUp: MadeUp;
}

function checksumsIn(objects: readonly ParsedManifest[]): (Field & { key: string; value: string })[] {
  return objects.flatMap(({ manifest }, index) => {
    const annotations = valueAt(manifest, POD_ANNOTATIONS);
    return Object.entries(isPlainObject(annotations) ? annotations : {}).flatMap(([name, value]) => {
      const path = [...POD_ANNOTATIONS, name];
      return isChecksumAt(path, value) ? { index, path, key: slotKey(manifest, path), value: String(value) } : [];
    });
  });
}

/** Adds what `memory` has of fields that are no longer made up: their Secrets' values, and checksums until a real change. */
export async function carryOver({ objects, madeUp }: Carried, memory: MadeUp, live: LiveObjects): Promise<Carried> {
  const secrets = objects.filter(({ manifest }) => isSecretKind(manifest)).map(({ manifest }) => objectKey(manifest));
  const ofSecrets = Object.entries(memory).filter(([key]) => secrets.some((secret) => key.startsWith(secret)));
  const carried = new Map<string, readonly MadeUpPiece[]>(ofSecrets);

  const changes: [Field, string][] = [];
  for (const checksum of checksumsIn(objects)) {
    const [old] = memory[checksum.key] ?? [];
    if (!old || madeUp[checksum.key]) continue;
    const holds = old.label === HIDES ? old.standIn === checksum.value : await live.haveConfigOf(objects);
    if (!holds) continue;
    carried.set(checksum.key, [{ standIn: checksum.value, label: HIDES, value: old.value }]);
    changes.push([checksum, old.value]);
  }
  return { objects: withFields(objects, changes), madeUp: { ...Object.fromEntries(carried), ...madeUp } };
}
