import { refOf } from '@trivet/client';
import { resource } from '@trivet/core';
import { expect } from 'vitest';
import { PART_OF } from '../../src/identity.js';
import { foreseeDeploy, Reader } from '../../src/reading.js';
import { app, until } from '../support.js';
import { contentOf, declaredIn, shownOf } from './compare.js';

const CHANGE_OF = {
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  adopt: 'adopted',
  unchanged: 'unchanged',
};

/** Where Trivet refuses what kubectl applies. Each is in docs/applying.md. */
const DOCUMENTED = {
  'an autoscaler has the replicas': ({ code, fix }) => code === 'conflict' && fix.startsWith('An autoscaler'),
  'a headless Service would stay headless': ({ code, problem }) => code === 'immutable' && problem.includes('headless'),
};

/** kubectl leaves these behind when a manifest drops them: the copy of an account, and the keys of `stringData`. */
const keepsDropped = (manifest) => /"serviceAccountName":"default"|"stringData":\{/.test(JSON.stringify(manifest));

const settled = (promise) =>
  promise.then(
    (value) => ({ value }),
    (error) => ({ error }),
  );

/** One sequence under way: kubectl's objects in one namespace, and their twins, Trivet's, in another. */
export class Trial {
  /** Both sides have taken the same steps. Once they have not, only Trivet's own promises are checked. */
  isTwinned = true;
  /** Nothing but the manifests has shaped the objects, so all their fields are compared, and not only the declared. */
  #isPure = true;
  /** By name, the UID of every claim that has been seen. */
  #claims = new Map();

  constructor(sequence, { client, direct, theirs, ours, count }) {
    Object.assign(this, { sequence, client, direct, theirs, ours, count });
  }

  #read(manifest, namespace) {
    return this.client.get({ ...refOf(manifest), namespace });
  }

  /** Makes a step's foreign edit on both sides. One that does not fit the object at this point is passed over. */
  async edit(index) {
    const { edit } = this.sequence.steps[index];
    const target = this.sequence.steps[index - 1]?.manifests.at(-1);
    if (!edit || !target) return;
    const {
      patch,
      manager: fieldManager,
      subresource,
      type = Array.isArray(patch) ? 'json' : 'strategic-merge',
    } = edit;
    const outcomes = [];
    for (const namespace of [this.theirs, this.ours]) {
      outcomes.push(
        await settled(this.client.patch({ ...refOf(target), namespace }, patch, { fieldManager, subresource, type })),
      );
    }
    if (outcomes.some(({ value }) => value)) this.#isPure = false;
    if (!outcomes[0].value !== !outcomes[1].value) this.isTwinned = false;
    if (outcomes[1].value) this.count('foreign edits');
  }

  /** Whether a claim can grow depends on whether it is bound, so both sides are given the time. */
  async awaitClaims(index) {
    const manifest = this.sequence.steps[index].manifests.at(-1);
    if (manifest.kind !== 'PersistentVolumeClaim') return;
    for (const namespace of [this.theirs, this.ours]) {
      await until(async () => expect((await this.#read(manifest, namespace))?.status.phase).not.toBe('Pending'));
    }
  }

  async deploy(index, didKubectlApply) {
    const { name, steps, isAdopted } = this.sequence;
    const { manifests, replace } = steps[index];
    // Against the order in which kubectl gets them.
    const body = app(() => {
      for (const manifest of manifests.toReversed())
        resource(`${manifest.kind}-${manifest.metadata.name}`.toLowerCase(), manifest);
    });
    const foreign = isAdopted ? 'adopt' : 'refuse';
    const options = { name, namespace: this.ours, replace, foreign, wait: false, timeoutMs: 100_000 };

    await this.#checkClaims();
    const diff = await settled(this.direct.diff(body, options));
    if (diff.value) await this.#checkPlan(body, options, diff.value.entries);
    const { value: deployed, error } = await settled(this.direct.deploy(body, options));
    await this.#checkClaims();
    this.count('steps');

    const isStopForetold = Boolean(diff.error ?? diff.value.entries.some(({ refusal }) => refusal));
    expect(isStopForetold, `diff foretells whether the deploy stops: ${(error ?? diff.error)?.message}`).toBe(
      Boolean(error),
    );
    if (error) return this.#checkRefusal(error, didKubectlApply);

    await this.#checkForecast(diff.value.entries, deployed.resources, manifests);
    const again = await this.direct.diff(body, options);
    expect(
      again.entries.filter(({ action }) => action !== 'unchanged'),
      'nothing is left to do',
    ).toEqual([]);
    const isReplaced = deployed.resources.some(({ change }) => change === 'replaced');
    if (this.isTwinned && !didKubectlApply)
      this.count(isReplaced ? 'replaced where kubectl fails' : 'converged where kubectl fails');
    if (isReplaced || !didKubectlApply) this.isTwinned = false;
    if (steps.slice(0, index).some((earlier) => earlier.manifests.some(keepsDropped))) this.#isPure = false;
    if (this.isTwinned) await this.#checkTwins(manifests);
  }

  /** What went wrong, with the steps that led there. */
  describe(index, { message, actual, expected }) {
    const { name, family, isAdopted, steps } = this.sequence;
    return [
      `${name} (${family}${isAdopted ? ', adopted' : ''}), step ${index}: ${message}`,
      `  actual:   ${JSON.stringify(actual)}`,
      `  expected: ${JSON.stringify(expected)}`,
      ...steps.slice(0, index + 1).map((step) => `  ${JSON.stringify(step)}`),
    ].join('\n');
  }

  #checkRefusal(error, didKubectlApply) {
    expect(['immutable', 'rejected', 'conflict'], error.stack).toContain(error.code);
    if (!this.isTwinned) return;
    if (!didKubectlApply) {
      // Each may have written some of the objects.
      this.#isPure = false;
      return this.count('refused by both');
    }
    const reason = Object.keys(DOCUMENTED).find((each) => DOCUMENTED[each](error));
    expect(reason, `kubectl applies it, and Trivet says: ${error.message}`).toBeDefined();
    this.count(`refused, as ${reason}`);
    this.isTwinned = false;
  }

  /** A plan makes no dry run. What it works out by itself is held against what the server has just said. */
  async #checkPlan(body, { name, namespace, replace, foreign }, entries) {
    const reader = new Reader(this.direct.client, { label: PART_OF, namespace });
    const planned = await foreseeDeploy(reader, body, { name, namespace }, { replace, foreign });
    const isAlarming = ({ action, refusal }) => action === 'replace' || refusal !== undefined;
    for (const entry of planned ?? []) {
      const truth = entries.find(({ id }) => id === entry.id);
      if (entry.action === 'unchanged') expect(truth.action, `plan misses no change of ${entry.id}`).toBe('unchanged');
      if (isAlarming(entry)) expect(isAlarming(truth), `plan raises no false alarm: ${entry.refusal}`).toBe(true);
      this.count(entry.action === truth.action ? 'planned as by dry run' : 'planned otherwise');
    }
  }

  async #checkForecast(entries, resources, manifests) {
    for (const { id, object, change } of resources) {
      const entry = entries.find((each) => each.id === id);
      expect(CHANGE_OF[entry.action], `diff foretells the change of ${id}`).toBe(change);
      if (change !== 'updated' && change !== 'adopted') continue;
      const live = await this.#read(
        manifests.find(({ kind }) => kind === object.kind),
        this.ours,
      );
      expect(shownOf(entry.after), `diff foretells the content of ${id}`).toEqual(shownOf(live));
    }
  }

  async #checkTwins(manifests) {
    for (const manifest of manifests) {
      const [theirs, ours] = [await this.#read(manifest, this.theirs), await this.#read(manifest, this.ours)];
      expect(declaredIn(ours, manifest), 'the same declared fields').toEqual(declaredIn(theirs, manifest));
      // The server copies the labels of a Job's pods to a Job that has none, and Trivet's always has one.
      if (manifest.kind === 'Job') theirs.metadata.labels = ours.metadata.labels;
      if (this.#isPure) expect(contentOf(ours), 'the same object').toEqual(contentOf(theirs));
    }
    this.count(this.#isPure ? 'the same objects' : 'the same declared fields');
  }

  /** No sequence has the opt-in, so no claim may ever go, or be on its way out. */
  async #checkClaims() {
    const { name, family } = this.sequence;
    const names = { PersistentVolumeClaim: [name], StatefulSet: [`data-${name}-0`, `data-${name}-1`] }[family] ?? [];
    for (const claim of names) {
      const live = await this.client.get({
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        namespace: this.ours,
        name: claim,
      });
      const { uid, deletionTimestamp } = live?.metadata ?? {};
      expect([uid, deletionTimestamp], `the claim ${claim} stays`).toEqual([this.#claims.get(claim) ?? uid, undefined]);
      this.#claims.set(claim, uid);
    }
  }
}
