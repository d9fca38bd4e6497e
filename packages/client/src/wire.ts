import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Incoming } from './connections.js';
import { ApiError } from './errors.js';

/**
 * JSON that also means the same as YAML, which is how the server reads an apply. YAML rejects or folds these
 * characters when raw, and rejects escaped surrogate pairs, so only they are escaped.
 */
export function encode(body: unknown): string {
  return JSON.stringify(body).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function readBody({ headers, body }: Incoming): Promise<string> {
  return new Promise((resolve, reject) => {
    const gzipped = headers['content-encoding'] === 'gzip';
    const stream: Readable = gzipped ? pipeline(body, createGunzip(), (error) => error && reject(error)) : body;
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => chunks.push(chunk));
    stream.on('end', () => resolve(Buffer.concat(chunks).toString()));
    stream.on('error', reject);
  });
}

/** Calls back with each line as it is completed. A last line that was cut short is dropped. */
export async function readLines({ body }: Incoming, onLine: (line: string) => void): Promise<void> {
  let rest = '';
  for await (const chunk of body.setEncoding('utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) if (line) onLine(line);
  }
}

export function refusal({ status: statusCode, headers }: Incoming, body: string): ApiError {
  const retryAfter = Number(headers['retry-after']) || undefined;
  try {
    const status = JSON.parse(body);
    if (status.kind === 'Status') return new ApiError(statusCode, status, retryAfter);
  } catch {
    // Throttling, unknown groups and load balancers answer in plain text.
  }
  return new ApiError(statusCode, { message: body.trim().slice(0, 300), reason: 'Unknown' }, retryAfter);
}

/** The texts of a response's `Warning: 299 - "text"` headers. */
export function warningsOf({ headers }: Incoming): string[] {
  if (!headers.warning) return [];
  return [...headers.warning.matchAll(/299 \S+ "((?:[^"\\]|\\.)*)"/g)].map(([, quoted = '']) =>
    Buffer.from(quoted.replace(/\\(.)/g, '$1'), 'latin1').toString(),
  );
}
