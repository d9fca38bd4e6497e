import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { OciError } from '../errors.js';
import type { Environment } from '../http/proxy.js';
import { parseFields, textOf } from '../json.js';
import type { Credentials } from './credentials.js';

/** A helper gives this for the user's name when its secret is an identity token. */
const TOKEN_USER = '<token>';

export interface HelperCall {
  readonly program: string;
  /** The registry, as `docker login` stored it. */
  readonly server: string;
  /** The file that names the helper. */
  readonly file: string;
  readonly env: Environment;
  readonly signal: AbortSignal | undefined;
}

function helperError({ program, file }: HelperCall, problem: string): OciError {
  const fix = `Make "${program} get" work, or take the helper out of ${file}.`;
  return new OciError('docker-config', `The credential helper ${program} ${problem}.`, fix);
}

/** What a helper prints, or nothing if it does not know the registry. */
async function run(call: HelperCall): Promise<Buffer | undefined> {
  const { program, server, env, signal } = call;
  const running = promisify(execFile)(program, ['get'], { env, signal, encoding: 'buffer' });
  // A helper may end without reading. How it ended says more than the broken pipe.
  running.child.stdin?.on('error', () => {}).end(server);
  try {
    return (await running).stdout;
  } catch (error) {
    const { code, stdout = '', stderr = '' } = error as { code?: unknown; stdout?: Buffer; stderr?: Buffer };
    if (code === 'ENOENT') throw helperError(call, 'is not on the PATH');
    const said = `${stderr}\n${stdout}`.trim();
    if (said.includes('credentials not found')) return undefined;
    const line = said.split('\n').find((each) => !each.includes('Secret'));
    throw helperError(call, `failed: ${line || `it ended with ${code}`}`);
  }
}

/** Asks one of Docker's credential helpers. */
export async function askHelper(call: HelperCall): Promise<Credentials | undefined> {
  const output = await run(call);
  if (!output) return undefined;
  const answer = parseFields(output);
  if (!answer) throw helperError(call, 'did not print JSON');
  const secret = textOf(answer.Secret);
  if (!secret) return undefined;
  const username = textOf(answer.Username) ?? '';
  return username === TOKEN_USER ? { identityToken: secret } : { username, password: secret };
}
