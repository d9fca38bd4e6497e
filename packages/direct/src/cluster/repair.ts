// A manifest can be valid, and its merge with the live object not: a port that somebody renumbered is there twice, or
// a default that the old strategy got is forbidden under the new one. This finds the least that must give way.
import { ApiError, type Client, type KubeObject } from '@trivet/client';
import type { Merged, Remnant } from '../fields/merge.js';
import { flatPath, withValue } from '../fields/paths.js';
import { orRefusal, refusalAsNew } from './as-new.js';
import { type Evidence, serverValuesAmong } from './server-values.js';
import { isStale, tryOverwrite } from './write.js';

/** An object that the server accepts in the place of the live one. */
export interface Repair {
  readonly wanted: KubeObject;
  /** What the server makes of it. */
  readonly outcome: KubeObject;
  /** What the live object loses, although it was not ours. */
  readonly dropped: readonly Remnant[];
}

export interface Unrepairable {
  readonly error: ApiError;
  /** The manifest would be accepted for a new object, so it is the change that is refused. */
  readonly isValidAsNew: boolean;
}

/** How many steps up from the nearest field that the server names one must go to have the remnant below. */
function distance({ path }: Remnant, { causes }: ApiError): number {
  const steps = path.join('.').split('.');
  const distances = causes.map(({ field = '' }) => {
    const named = flatPath(field).split('.');
    const parting = named.findIndex((step, index) => step !== steps[index]);
    const isInside = parting === -1 || parting === steps.length;
    return isInside ? 0 : named.length - parting;
  });
  return Math.min(Number.MAX_SAFE_INTEGER, ...distances);
}

/** Later items go first, so that the index of each is still right. */
const without = (object: KubeObject, remnants: readonly Remnant[]): KubeObject =>
  remnants.reduceRight((rest, { path }) => withValue(rest, path, undefined), object);

export class Repairer {
  constructor(
    private readonly client: Client,
    private readonly live: KubeObject,
    private readonly evidence: Evidence,
  ) {}

  /** Only dry runs are made. */
  async find(merged: Merged): Promise<Repair | Unrepairable> {
    const { client, live, evidence } = this;
    const plain = await this.#try(merged.object, []);
    if (!(plain instanceof ApiError)) return plain;
    if (isStale(plain)) throw plain;

    const asNew = await refusalAsNew(client, evidence.body, live);
    if (asNew?.status === 422) return { error: asNew, isValidAsNew: false };

    const object = await this.#withServerValues(merged, plain);
    const refused = object === merged.object ? plain : await this.#try(object, []);
    if (!(refused instanceof ApiError)) return refused;
    return (await this.#dropClashing(object, merged.kept, refused)) ?? { error: refused, isValidAsNew: !asNew };
  }

  async #try(object: KubeObject, dropped: readonly Remnant[]): Promise<Repair | ApiError> {
    const wanted = without(object, dropped);
    const outcome = await orRefusal(tryOverwrite(this.client, this.live, wanted));
    return outcome instanceof ApiError ? outcome : { wanted, outcome, dropped };
  }

  /** Puts back the values that the server had chosen. */
  async #withServerValues({ object, removed }: Merged, error: ApiError): Promise<KubeObject> {
    const isNamed = (remnant: Remnant): boolean => distance(remnant, error) === 0;
    const restored = await serverValuesAmong(this.client, removed, isNamed, this.evidence);
    return restored.reduce((rest, { path, value }) => withValue(rest, path, value), object);
  }

  /** Drops the remnants in widening circles around what the server names, then takes back each one that it can. */
  async #dropClashing(object: KubeObject, kept: readonly Remnant[], error: ApiError): Promise<Repair | undefined> {
    // A label, or a field such as `locked`, may be just what a rule goes by to refuse a change. Taking that away would
    // defeat the rule. So metadata always stays, and so does the rest unless the merged object is invalid in itself.
    const suspects = kept.filter(({ path: [field] }) => field !== 'metadata' && field !== 'status');
    if (suspects.length === 0 || !(await refusalAsNew(this.client, object, this.live))) return undefined;

    const radii = new Set(suspects.map((remnant) => distance(remnant, error)).sort((a, b) => a - b));
    for (const radius of radii) {
      const near = suspects.filter((remnant) => distance(remnant, error) <= radius);
      const repair = await this.#try(object, near);
      if (!(repair instanceof ApiError)) return this.#takeBack(object, repair);
    }
    return undefined;
  }

  async #takeBack(object: KubeObject, first: Repair): Promise<Repair> {
    let best = first;
    for (const remnant of first.dropped) {
      const fewer = best.dropped.filter((other) => other !== remnant);
      const repair = fewer.length > 0 ? await this.#try(object, fewer) : best;
      if (!(repair instanceof ApiError)) best = repair;
    }
    return best;
  }
}
