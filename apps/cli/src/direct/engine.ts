// What the commands that use the direct engine share. `kro install` and `crossplane install` are such commands too.
import {
  type ConflictOptions,
  type ConnectOptions,
  connect,
  type DeletionOptions,
  type Direct,
  type RolloutOptions,
  type WaitOptions,
} from '@trivet/direct';
import { CliError } from '../frame/errors.js';
import { type FlagValues, flag } from '../frame/flag.js';
import { clusterFlags, timeoutFlag } from '../frame/shared-flags.js';
import { Questions } from './confirm.js';
import { LiveView } from './live-view.js';
import { type Progress, plainProgress } from './progress.js';

export const engineFlags = {
  ...clusterFlags,
  ...timeoutFlag,
  requestTimeout: flag.duration('DURATION', 'How long one request may take', { default: '30s' }),
  retries: flag.integer('COUNT', 'How often to send a request again that could still succeed', { default: '11' }),
  concurrency: flag.integer('COUNT', 'The most objects to write at once', { default: '32' }),
  insecureSkipTlsVerify: flag.boolean('Accept any certificate from the server'),
};

export const pruneFlag = {
  pruneClaims: flag.boolean('Also delete volume claims that are no longer in the composition, and their data'),
};

export const conflictFlags = {
  adopt: flag.boolean("Take over somebody else's object of the same name"),
  skipForeign: flag.boolean("Leave somebody else's object of the same name as it is, with a warning"),
  force: flag.boolean('Take fields that another manager owns'),
  replace: flag.boolean('Delete and recreate an object whose immutable fields change'),
  ...pruneFlag,
};

export const confirmFlag = { confirm: flag.boolean('Ask before deleting anything') };

export const hooksFlag = { noHooks: flag.boolean('Run no hooks of Helm charts') };

export const rolloutFlags = {
  message: flag.string('TEXT', 'A note for the history', { short: 'm' }),
  ...confirmFlag,
  maxDeletions: flag.integer('COUNT', 'Refuse to delete more objects than this'),
  ...conflictFlags,
  noWait: flag.boolean('Wait only for what other resources need'),
  ...hooksFlag,
  historyLimit: flag.integer('COUNT', 'How many revisions to keep', { default: '10' }),
};

export function conflictOptions(flags: FlagValues<typeof conflictFlags>): ConflictOptions {
  const { adopt, skipForeign, force, replace, pruneClaims } = flags;
  if (adopt && skipForeign)
    throw new CliError('usage', '--adopt and --skip-foreign contradict each other.', 'Give one.');
  return { foreign: adopt ? 'adopt' : skipForeign ? 'skip' : 'refuse', force, replace, pruneClaims };
}

export function rolloutOptions(flags: FlagValues<typeof rolloutFlags>): Omit<RolloutOptions, 'name'> {
  const { noWait, noHooks, historyLimit, message, maxDeletions } = flags;
  return { ...conflictOptions(flags), wait: !noWait, hooks: !noHooks, historyLimit, message, maxDeletions };
}

export interface EngineInvocation {
  readonly flags: FlagValues<typeof engineFlags> & { readonly confirm?: boolean };
  readonly signal: AbortSignal;
  readonly debug: boolean;
}

/** What the flags say of how to reach a cluster, and where progress and questions go. */
interface Setting {
  readonly connection: ConnectOptions;
  readonly timeoutMs: number;
  readonly progress: Progress;
  /** Only with `--confirm`. */
  readonly ask: ((question: string) => Promise<boolean>) | undefined;
}

/** Shows progress on stderr while `work` runs. */
export async function withProgress<Result>(
  { flags, debug }: EngineInvocation,
  work: (setting: Setting) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const progress: Progress = stderr.isTTY && process.env.TERM !== 'dumb' ? new LiveView(stderr) : plainProgress(stderr);
  const questions = new Questions(progress);
  const connection: ConnectOptions = {
    kubeconfig: flags.kubeconfig,
    context: flags.context,
    insecureSkipTlsVerify: flags.insecureSkipTlsVerify,
    concurrency: flags.concurrency,
    // As in kubectl, a timeout of 0 is none.
    requestTimeoutMs: flags.requestTimeout || 1e9,
    retry: { attempts: flags.retries + 1 },
    logger: debug ? { debug: (message) => progress.line(`debug: ${message}`) } : undefined,
  };
  const timeoutMs = flags.timeout || Number.POSITIVE_INFINITY;
  const ask = flags.confirm ? (question: string) => questions.confirm(question) : undefined;
  try {
    return await work({ connection, timeoutMs, progress, ask });
  } finally {
    questions.close();
    progress.end();
  }
}

/** Connects, and shows progress on stderr while `work` runs. Spread `common` into the options of each operation. */
export function withEngine<Result>(
  invocation: EngineInvocation,
  work: (direct: Direct, common: WaitOptions & Pick<DeletionOptions, 'confirm'>) => Promise<Result>,
): Promise<Result> {
  return withProgress(invocation, async ({ connection, timeoutMs, progress, ask }) => {
    const direct = await connect(connection);
    try {
      const confirm = ask && (() => ask('Go on?'));
      // Only now is there anything to tidy up after a signal.
      const { signal } = invocation;
      return await work(direct, { signal, timeoutMs, confirm, onEvent: (event) => progress.onEvent(event) });
    } finally {
      direct.close();
    }
  });
}
