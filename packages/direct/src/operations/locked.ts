import { hasStatus } from '@trivet/client';
import { failure } from '../errors.js';
import type { Instance } from '../identity.js';
import type { InstanceOptions, WaitOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import type { UnfinishedMove } from '../state/format.js';
import { Lock } from '../state/lock.js';
import { RecordStore } from '../state/store.js';

export function instanceOf({ client }: Context, { name, namespace = client.namespace }: InstanceOptions): Instance {
  for (const [what, value] of Object.entries({ name, namespace })) {
    if (typeof value === 'string' && /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(value)) continue;
    const fix = 'Use up to 63 lower-case letters, digits and dashes, with no dash at either end.';
    throw failure('invalid-name', `${JSON.stringify(value)} cannot be an instance's ${what}.`, fix);
  }
  return { name, namespace };
}

export function notFound({ name, namespace }: Instance): Error {
  const fix = 'Check the name and the namespace. `trivet list -A` shows every instance.';
  return failure('not-found', `There is no instance "${name}" in the namespace ${namespace}.`, fix);
}

function stillMoving({ name }: Instance, { from, to }: UnfinishedMove): Error {
  const fix = `Finish it with "trivet deploy FILE --name ${name} --via ${to} --move", or go back with "--via ${from} --move".`;
  return failure('moving', `The move of "${name}" from ${from} to ${to} has not finished.`, fix);
}

/** One command that changes an instance. It holds the lock across its sessions, of which an atomic deploy has two. */
export class Operation {
  readonly lock: Lock;
  #current: Session | undefined;
  #lost: Error | undefined;

  constructor(
    private readonly context: Context,
    readonly instance: Instance,
    private readonly options: WaitOptions,
  ) {
    this.lock = new Lock(context.client, instance, context.leaseSeconds);
  }

  /** Runs work under a deadline of its own. Losing the lock stops it. */
  session<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    if (this.#lost) throw this.#lost;
    const session = new Session(this.context, this.instance, this.options);
    this.#current = session;
    return session.run(() => work(session));
  }

  /** Takes the lock and reads the record. `withoutNamespace` must create the namespace, or throw. */
  async open(
    session: Session,
    withoutNamespace: () => Promise<unknown>,
    { evenIfMoving = false } = {},
  ): Promise<RecordStore> {
    if (this.context.isMoving) return RecordStore.open(session);
    let announced: string | undefined;
    const onHeld = (holder: string): void => {
      if (holder !== announced) session.emit({ type: 'locked', holder });
      announced = holder;
    };
    const onLost = (error: Error): void => {
      this.#lost = error;
      this.#current?.stop(error);
    };
    const acquire = (): Promise<void> => this.lock.acquire(session.signal, onHeld, onLost);
    await acquire().catch((error) =>
      hasStatus(error, 404) ? withoutNamespace().then(acquire) : Promise.reject(error),
    );
    const store = await RecordStore.open(session);
    const { move } = store.record;
    if (move && !evenIfMoving) throw stillMoving(this.instance, move);
    return store;
  }

  release(): Promise<void> {
    return this.lock.release();
  }
}
