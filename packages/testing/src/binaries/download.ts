import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { chmod, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import type { Download } from './releases.js';

/** Downloads one program to `target`. Nothing is unpacked or made executable before its checksum matches. */
export async function download(source: Download, target: string, signal?: AbortSignal): Promise<void> {
  const expected = checksumOf(basename(source.url), await (await get(source.checksumUrl, signal)).text());
  const folder = dirname(target);
  const received = join(folder, 'received');
  await mkdir(folder, { recursive: true });

  const hash = createHash('sha256');
  const { body } = await get(source.url, signal);
  await pipeline(async function* () {
    for await (const chunk of body ?? []) {
      hash.update(chunk);
      yield chunk;
    }
  }, createWriteStream(received));
  const actual = hash.digest('hex');
  if (actual !== expected) throw new Error(`${source.url} has the checksum ${actual}, not the published ${expected}`);

  if (source.member) {
    const unpack = source.url.endsWith('.zip') ? unzip : untar;
    await unpack(received, source.member, target);
    await rm(received);
  } else {
    await rename(received, target);
  }
  await chmod(target, 0o755);
}

async function untar(archive: string, member: string, target: string): Promise<void> {
  const depth = member.split('/').length - 1;
  await promisify(execFile)('tar', ['-xzf', archive, '-C', dirname(target), `--strip-components=${depth}`, member]);
}

async function unzip(archive: string, member: string, target: string): Promise<void> {
  const files = unzipSync(await readFile(archive), { filter: ({ name }) => name === member });
  const content = files[member];
  if (!content) throw new Error(`the archive has no ${member}`);
  await writeFile(target, content);
}

async function get(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal }).catch((error: Error) => {
    throw new Error(`${url}: ${error.cause instanceof Error ? error.cause.message : error.message}`);
  });
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return response;
}

function checksumOf(file: string, listing: string): string {
  for (const line of listing.trim().split('\n')) {
    const [sum = '', name = file] = line.trim().split(/\s+\*?/);
    if (name === file && /^[0-9a-f]{64}$/.test(sum)) return sum;
  }
  throw new Error(`no checksum is published for ${file}`);
}
