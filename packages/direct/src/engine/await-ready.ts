import { isDeepStrictEqual } from 'node:util';
import { type KubeObject, refOf } from '@trivet/client';
import type { Verdict } from '@trivet/core/readiness';
import { combine, examine, index, lookAround, type Surroundings, selectorsFor } from '../cluster/diagnose.js';
import { bullets, failure } from '../errors.js';
import { describe, plainRef } from '../identity.js';
import { dig, listAt } from '../json.js';
import type { Session } from '../session.js';

/** How often pods and events are consulted. A wait that is shorter never watches them at all. */
const LOOK_MS = 700;

/** When a Deployment goes back to an earlier template, its controller at first keeps the last rollout's verdict. */
function withoutOldStall(live: KubeObject, start: KubeObject): KubeObject {
  if (live.kind !== 'Deployment' || dig(start, 'status', 'observedGeneration') === start.metadata.generation)
    return live;
  const conditionsOf = (object: KubeObject): unknown[] => listAt(object, 'status', 'conditions');
  const stall = conditionsOf(start).find((condition) => dig(condition, 'reason') === 'ProgressDeadlineExceeded');
  const conditions = conditionsOf(live).filter((condition) => !isDeepStrictEqual(condition, stall));
  return stall ? { ...live, status: { ...(live.status as object), conditions } } : live;
}

/** Waits for objects to become ready, and fails as soon as one of them cannot. */
export class Readier {
  readonly #around = new Map<string | undefined, { at: number; surroundings: Surroundings }>();

  constructor(private readonly session: Session) {}

  /** `judge` is given each state of the object. Resolves with the state that was ready. */
  async wait(id: string, start: KubeObject, judge: (live: KubeObject) => Verdict): Promise<KubeObject> {
    const { session } = this;
    const object = plainRef(refOf(start));
    let live = start;
    let verdict = judge(live);
    /** The verdict that a look at the pods has ended the wait with. */
    let diagnosed: Verdict | undefined;
    let timer: NodeJS.Timeout | undefined;
    let diagnosing = false;

    const isOver = (): boolean => {
      if (diagnosed || verdict.state !== 'waiting') return true;
      const findings = diagnosing ? examine(live, this.#surroundings(object.namespace)) : undefined;
      for (const warning of findings?.warnings ?? []) session.warn(warning, id);
      const { state, reason } = findings ? combine(verdict, findings) : verdict;
      if (state === 'waiting') session.emit({ type: 'waiting', id, object, cause: 'readiness', reason });
      else diagnosed = { state, reason };
      return state !== 'waiting';
    };

    if (!isOver()) {
      const stuck = new Promise<void>((resolve) => {
        timer = setInterval(() => {
          diagnosing = true;
          if (isOver()) resolve();
        }, LOOK_MS);
      });
      const settled = session.watches.follow(start, (next, gone) => {
        if (diagnosed) return true;
        // A Job that is removed by its TTL has still finished.
        live = gone ? { ...next, metadata: { ...next.metadata, deletionTimestamp: undefined } } : next;
        verdict = judge(withoutOldStall(live, start));
        const hasFinished = live.kind === 'Job' && verdict.state !== 'waiting';
        if (gone && !hasFinished) verdict = { state: 'failed', reason: 'was deleted before it was seen ready' };
        return isOver();
      });
      await Promise.race([stuck, settled]).finally(() => clearInterval(timer));
    }
    if (verdict.state === 'ready') return live;

    const findings = examine(live, await lookAround(session, object.namespace));
    const { reason } = diagnosed ?? combine(verdict, findings);
    session.emit({ type: 'failed', id, object, reason });
    const problem = `${describe(object)} failed: ${reason}${bullets(findings.warnings, 5)}`;
    const fix =
      live.kind === 'Job'
        ? 'Correct the cause. To run the same Job again, delete it first.'
        : 'Correct the cause and deploy again, or roll back.';
    throw failure('failed', problem, fix, { id });
  }

  #surroundings(namespace: string | undefined): Surroundings {
    const known = this.#around.get(namespace);
    if (known && performance.now() - known.at < LOOK_MS / 4) return known.surroundings;
    const feeds = selectorsFor(namespace).map((selector) => this.session.watches.feed(selector));
    const surroundings = index(feeds.flatMap(({ objects }) => [...objects.values()]));
    this.#around.set(namespace, { at: performance.now(), surroundings });
    return surroundings;
  }
}
