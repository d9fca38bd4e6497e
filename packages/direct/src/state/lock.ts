import { type Client, ClientError, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { briefly } from '../briefly.js';
import { sleep } from '../concurrency.js';
import { failure, messageOf } from '../errors.js';
import { INSTANCE_LABEL, type Instance, recordName } from '../identity.js';
import { dig } from '../json.js';
import { holderName, isDead, newHolder } from './holder.js';

export function leaseRef(instance: Instance): ObjectRef {
  return {
    apiVersion: 'coordination.k8s.io/v1',
    kind: 'Lease',
    name: recordName(instance),
    namespace: instance.namespace,
  };
}

const holderOf = (lease: KubeObject | undefined): string => String(dig(lease, 'spec', 'holderIdentity') ?? '');

/** For display only, since it compares two machines' clocks. */
export function isHeld(lease: KubeObject | undefined): boolean {
  const renewed = Date.parse(String(dig(lease, 'spec', 'renewTime')));
  const expiry = renewed + Number(dig(lease, 'spec', 'leaseDurationSeconds')) * 1000;
  return expiry > Date.now() && !isDead(holderOf(lease));
}

/** The server wants exactly six fractional digits. */
const microTime = (): string => new Date().toISOString().replace('Z', '000Z');

/**
 * An instance's lock. The server never expires a Lease, so those who wait judge that themselves, by how long it has
 * not changed on their own clock. The holder gives up sooner than they do.
 */
export class Lock {
  readonly holder = newHolder();
  /** The holder that this one took over from, because it ended without releasing the lock. */
  abandonedBy: string | undefined;
  readonly #released = new AbortController();
  #lease: KubeObject | undefined;
  #asked = false;
  #renewing: Promise<void> | undefined;

  constructor(
    private readonly client: Client,
    private readonly instance: Instance,
    private readonly seconds: number,
  ) {}

  /** Waits for the lock until `signal` aborts. `onLost` is called if it cannot be kept; all writing must then stop. */
  async acquire(signal: AbortSignal, onHeld: (holder: string) => void, onLost: (error: Error) => void): Promise<void> {
    const client = this.client.with({ signal });
    let current: KubeObject | undefined;
    let unchangedSince = 0;
    for (;;) {
      const holder = holderOf(current);
      const duration = Number(dig(current, 'spec', 'leaseDurationSeconds')) || this.seconds;
      const hasExpired = performance.now() - unchangedSince > duration * 1000;
      if (!holder || holder === this.holder || hasExpired || isDead(holder)) {
        const sent = performance.now();
        if (await this.#take(client, current)) {
          this.abandonedBy = holder || undefined;
          this.#renewing = this.#renew(sent, onLost);
          return;
        }
      } else {
        onHeld(holderName(holder));
        await sleep(250, signal);
      }
      const previous = current?.metadata.resourceVersion;
      current = await client.get(leaseRef(this.instance));
      if (current?.metadata.resourceVersion !== previous) unchangedSince = performance.now();
    }
  }

  /** Never fails, and never takes long: a lease that stays behind expires. */
  async release(): Promise<void> {
    this.#released.abort();
    await this.#renewing;
    if (!this.#asked) return;
    this.#asked = false;
    await briefly(this.client, (client) => {
      const remove = async (lease: KubeObject | undefined): Promise<void> => {
        const preconditions = { resourceVersion: lease?.metadata.resourceVersion };
        if (holderOf(lease) === this.holder) await client.delete(leaseRef(this.instance), { preconditions });
      };
      // A write that was cut off may have been stored all the same, so what is known here can be out of date.
      const reread = async (): Promise<void> => remove(await client.get(leaseRef(this.instance)));
      return this.#lease ? remove(this.#lease).catch(reread) : reread();
    });
  }

  async #take(client: Client, current: KubeObject | undefined): Promise<boolean> {
    const { apiVersion, kind, name, namespace } = leaseRef(this.instance);
    const { resourceVersion, uid } = current?.metadata ?? {};
    const lease = {
      apiVersion,
      kind,
      metadata: { name, namespace, uid, resourceVersion, labels: { [INSTANCE_LABEL]: this.instance.name } },
      spec: { holderIdentity: this.holder, leaseDurationSeconds: this.seconds, renewTime: microTime() },
    };
    const asked = this.#asked;
    this.#asked = true;
    try {
      this.#lease = await (current ? client.update(lease) : client.create(lease));
      return true;
    } catch (error) {
      if (hasStatus(error, 409) || (current && hasStatus(error, 404))) return false;
      // There is nothing to release when the server refused, or could not be reached.
      if (error instanceof ClientError) this.#asked = asked;
      throw error;
    }
  }

  async #renew(since: number, onLost: (error: Error) => void): Promise<void> {
    const { signal } = this.#released;
    const client = this.client.with({ signal });
    let problem = 'the server did not answer';
    const lose = (): void => {
      const fix = 'Run the command again. It carries on from where this one stopped.';
      onLost(failure('lock-lost', `Stopped, because the lock on "${this.instance.name}" was lost: ${problem}.`, fix));
      this.#released.abort();
    };
    const giveUpAfter = (sent: number): NodeJS.Timeout =>
      setTimeout(lose, sent + (this.seconds * 1000 * 2) / 3 - performance.now());
    let deadline = giveUpAfter(since);
    while (!signal.aborted) {
      try {
        await sleep((this.seconds * 1000) / 10, signal);
        const sent = performance.now();
        if (await this.#take(client, this.#lease)) {
          clearTimeout(deadline);
          deadline = giveUpAfter(sent);
          continue;
        }
        this.#lease = await client.get(leaseRef(this.instance));
        if (holderOf(this.#lease) === this.holder) continue;
        problem = this.#lease ? `${holderName(holderOf(this.#lease))} took it` : 'its Lease was deleted';
        lose();
      } catch (error) {
        problem = messageOf(error);
      }
    }
    clearTimeout(deadline);
  }
}
