import type { IncomingHttpHeaders } from 'node:http';
import { OciError } from '../errors.js';
import { fieldsOf, parseFields, textOf } from '../json.js';

export interface Response {
  /** The address that answered, after any redirects. */
  readonly url: URL;
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** It must be read or discarded. */
  readonly body: AsyncIterable<Uint8Array>;
  discard(): void;
}

/** What registries themselves allow a manifest. No other document that is read whole comes near it. */
export const LARGEST_DOCUMENT = 4 * 2 ** 20;

export async function readDocument({ body, url }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LARGEST_DOCUMENT) throw oddAnswer(url, 'sent a document of more than 4 MiB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function oddAnswer(url: URL, problem: string): OciError {
  return new OciError('registry-refused', `${url.host} ${problem}.`, 'Check that this is the address of a registry.');
}

/** The address in a `Location` header. */
export function locationOf({ headers: { location }, url }: Response): URL {
  if (location && URL.canParse(location, url.href)) return new URL(location, url);
  throw oddAnswer(url, 'did not say where to go on');
}

/** The status of an answer, and the registry's own words for it, as one short line. */
export async function reasonOf(response: Response): Promise<string> {
  const bytes = await readDocument(response).catch(() => Buffer.of());
  const errors = parseFields(bytes)?.errors;
  const first = fieldsOf(Array.isArray(errors) ? errors[0] : undefined);
  const said = textOf(first.message) ?? textOf(first.code);
  const line = said?.replace(/\p{Cc}+/gu, ' ').slice(0, 300);
  return line ? `${response.status}, ${line}` : String(response.status);
}

const TRANSIENT = [408, 429, 500, 502, 503, 504];

/** The error for an answer that was not expected. `action` is such as "take a layer of …". */
export async function refusalOf(response: Response, action: string): Promise<OciError> {
  const isTransient = TRANSIENT.includes(response.status);
  const problem = `${response.url.host} would not ${action} (${await reasonOf(response)}).`;
  const fix = isTransient ? 'Try again later.' : "Correct what the registry names, or look in the registry's log.";
  const retryAfterMs = Number(response.headers['retry-after']) * 1000 || undefined;
  return new OciError('registry-refused', problem, fix, { isTransient, retryAfterMs });
}
