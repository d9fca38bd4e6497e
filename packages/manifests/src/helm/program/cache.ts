// What Helm has rendered, kept in memory, since a body runs many times, and on disk for the next process.
//
// A rendering holds its values, and those may be secret. So each file is encrypted, with a key that is a digest of the
// request: whoever can read an entry knew the values already.
import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheHome } from '@trivet/core/tracing';

/** Raise it whenever the same request would give another entry. */
const FORMAT = 1;
const IN_MEMORY = 64;
const ON_DISK_BYTES = 256 * 2 ** 20;
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

type Memo = <Value>(request: unknown, make: () => Value) => Value;

/** Gives the function that gives what `make` does, and remembers that for the latest `size` requests. */
export function memo(size: number): Memo {
  const recent = new Map<string, unknown>();
  return <Value>(request: unknown, make: () => Value): Value => {
    const name = digestOf(request);
    const value = recent.has(name) ? (recent.get(name) as Value) : make();
    recent.delete(name);
    recent.set(name, value);
    for (const old of [...recent.keys()].slice(0, -size)) recent.delete(old);
    return value;
  };
}

export const remembered = memo(IN_MEMORY);

/** The same for later processes too. The value must be a JSON object or list. */
export function cached<Value extends object>(request: unknown, make: () => Value): Value {
  const secret = digestOf([FORMAT, request]);
  return remembered(secret, () => {
    const folder = join(cacheHome(), 'rendered');
    const file = join(folder, digestOf(secret));
    const key = Buffer.from(secret, 'hex');
    const stored = read(file, key);
    if (stored) return stored as Value;
    const value = make();
    write(folder, file, encrypt(JSON.stringify(value), key));
    return value;
  });
}

function encrypt(text: string, key: Buffer): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
}

/** Gives nothing for an entry that is missing or damaged. */
function read(file: string, key: Buffer): unknown {
  try {
    const bytes = readFileSync(file);
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const text = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    decipher.final();
    return JSON.parse(text.toString());
  } catch {
    return undefined;
  }
}

function write(folder: string, file: string, bytes: Buffer): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, bytes);
    renameSync(draft, file);
    dropOldest(folder);
  } catch {
    // Without a cache, Helm only runs more often.
  }
}

function dropOldest(folder: string): void {
  const entries = readdirSync(folder).map((name) => ({
    file: join(folder, name),
    stats: statSync(join(folder, name)),
  }));
  let total = 0;
  for (const { file, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    total += stats.size;
    if (total > ON_DISK_BYTES) rmSync(file, { force: true });
  }
}
