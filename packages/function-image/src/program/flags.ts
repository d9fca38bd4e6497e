// The flags of the image's program: those of Crossplane's specification for functions, those that its Go functions have
// by convention, and Trivet's own. `trivet crossplane serve` has the same.
import { parseArgs } from 'node:util';
import { TrivetError } from '@trivet/core';
import { suggest } from '@trivet/core/data';
import type { ServingOptions } from './serve-until-stopped.js';

export const USAGE = `Usage: node --enable-source-maps function.mjs [flags]

  --address HOST:PORT           Where to listen (default :9443)
  --tls-certs-dir DIR           Holds tls.crt, tls.key, and the ca.crt that verifies clients [TLS_SERVER_CERTS_DIR]
  --insecure                    Serve plain text to anyone, even if there are certificates
  --max-recv-message-size MIB   The largest request (default 32) [MAX_RECV_MESSAGE_SIZE]
  --max-memory MIB              The most memory for one worker process (default 1024) [TRIVET_MAX_MEMORY]
  --metrics-address HOST:PORT   Serve Prometheus metrics there [TRIVET_METRICS_ADDRESS]
  --debug                       Log every call
  --describe                    Print what is served, as JSON, and exit
`;

const OPTIONS = {
  address: { type: 'string' },
  'tls-certs-dir': { type: 'string' },
  insecure: { type: 'boolean' },
  'max-recv-message-size': { type: 'string' },
  'max-memory': { type: 'string' },
  'metrics-address': { type: 'string' },
  debug: { type: 'boolean' },
  describe: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

type Name = keyof typeof OPTIONS;

export interface Flags extends Omit<ServingOptions, 'signal' | 'onLog'> {
  readonly debug: boolean;
  readonly describe: boolean;
  readonly help: boolean;
}

function refuse(problem: string, fix = 'Run it with --help for its usage.'): never {
  throw new TrivetError('usage', problem, { fix, source: undefined });
}

/** The server's errors name its options. Whoever runs the image knows them as flags. */
export function withFlags(message: string): string {
  return message.replace('`tlsCertsDir`', '--tls-certs-dir').replace('`insecure`', '--insecure');
}

export function readFlags(args: string[], env: NodeJS.ProcessEnv): Flags {
  // Strict parsing would refuse `--debug=true`, which is how people write a container's arguments.
  const { values, positionals } = parseArgs({ args, options: OPTIONS, strict: false });
  if (positionals.length > 0) refuse(`Unexpected argument ${JSON.stringify(positionals[0])}.`);
  for (const name of Object.keys(values)) {
    if (!Object.hasOwn(OPTIONS, name)) refuse(`Unknown flag --${name}.`, suggest(name, Object.keys(OPTIONS)));
  }

  function text(name: Name, variable?: string): string | undefined {
    const value = values[name] ?? (variable ? env[variable] || undefined : undefined);
    if (value === undefined) return undefined;
    return typeof value === 'string' && /^[^-]/.test(value) ? value : refuse(`--${name} needs a value.`);
  }
  function mebibytes(name: Name, variable: string): number | undefined {
    const value = text(name, variable);
    if (value === undefined) return undefined;
    return /^\d+$/.test(value) ? Number(value) * 2 ** 20 : refuse(`--${name} takes a whole number, not "${value}".`);
  }
  function isOn(name: Name): boolean {
    const value = String(values[name] ?? false);
    if (!/^(true|1|false|0)$/i.test(value)) refuse(`--${name} takes true or false, not "${value}".`);
    return /^(true|1)$/i.test(value);
  }

  return {
    address: text('address'),
    tlsCertsDir: text('tls-certs-dir'),
    insecure: isOn('insecure'),
    maxRequestBytes: mebibytes('max-recv-message-size', 'MAX_RECV_MESSAGE_SIZE'),
    memoryLimitBytes: mebibytes('max-memory', 'TRIVET_MAX_MEMORY'),
    metricsAddress: text('metrics-address', 'TRIVET_METRICS_ADDRESS'),
    debug: isOn('debug'),
    describe: isOn('describe'),
    help: isOn('help'),
  };
}
