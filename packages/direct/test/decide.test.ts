import { describe, expect, test } from 'vitest';
import { pinsValue } from '../src/cluster/immutability.js';
import { fingerprint } from '../src/decide/ownership.js';
import { refuseReplace } from '../src/decide/refusals.js';
import { decideRemoval } from '../src/decide/removal.js';
import { deletionWaves } from '../src/decide/waves.js';
import { decideWrite } from '../src/decide/write.js';
import { PART_OF } from '../src/identity.js';

const setId = 'ours';
const entry = (fieldsV1) => ({ manager: 'trivet', operation: 'Apply', fieldsV1 });

function object(metadata = {}, kind = 'ConfigMap') {
  const managedFields = [entry({ 'f:data': { 'f:a': {} } })];
  return {
    apiVersion: 'v1',
    kind,
    metadata: { name: 'a', uid: '1', labels: { [PART_OF]: setId }, managedFields, ...metadata },
  };
}

function member(more = {}) {
  const applied = { uid: '1', hash: 'same', fields: fingerprint(object()) };
  return { id: 'a', node: 'a', apiVersion: 'v1', kind: 'ConfigMap', name: 'a', ...applied, ...more };
}

const stranger = object({ uid: '2', labels: {} });
const leaving = object({ deletionTimestamp: 'now' });

describe('a desired object', () => {
  const finished = member({ finalStatus: { succeeded: 1 } });
  test.each([
    ['as it was applied', {}, { action: 'unchanged' }],
    ['with a new manifest', { hash: 'new' }, { action: 'update', inherit: false }],
    ['with a part that is not known yet', { hash: undefined }, { action: 'update' }],
    ['after an unfinished deploy', { isRecordCurrent: false }, { action: 'update' }],
    ['that somebody has edited', { live: object({ managedFields: [entry({})] }) }, { action: 'update' }],
    ['that has lost its label', { hash: 'new', live: object({ labels: {} }) }, { action: 'update' }],
    ['that has the label but no entry', { member: undefined }, { action: 'update' }],
    [
      'whose adoption was cut short',
      { hash: 'new', member: member({ adopted: true }) },
      { action: 'update', inherit: true },
    ],
    ['that is missing', { live: undefined }, { action: 'create', leaving: undefined }],
    ['that is being deleted', { live: leaving }, { action: 'create', leaving }],
    ['that its TTL has removed', { member: finished, live: undefined }, { action: 'finished' }],
    ['that its TTL is removing', { member: finished, live: leaving }, { action: 'finished' }],
    [
      'that its TTL has removed, and has changed',
      { member: finished, live: undefined, hash: 'new' },
      { action: 'create' },
    ],
    ["that is somebody else's", { live: stranger }, { action: 'adopt', refusal: { code: 'foreign' } }],
    ['that is to be adopted', { live: stranger, foreign: 'adopt' }, { action: 'adopt', refusal: undefined }],
    ['that is to be skipped', { live: stranger, foreign: 'skip' }, { action: 'skip' }],
  ])('%s', (_, { foreign, ...differences }, decision) => {
    const usual = { id: 'a', setId, hash: 'same', member: member(), live: object(), isRecordCurrent: true };
    expect(decideWrite({ ...usual, ...differences }, { foreign })).toMatchObject(decision);
  });
});

describe('an immutable change', () => {
  const claim = object({}, 'PersistentVolumeClaim');
  const change = { outcome: 'immutable', fields: ['data'], reason: 'field is immutable' };
  test.each([
    ['without the option', {}, false, 'replace: true'],
    ['with the option', {}, true, undefined],
    ['of an object with keep', { keep: true }, true, 'never recreated'],
    ['of a claim', { manifest: claim }, true, 'replaceable: true'],
    ['of a replaceable claim', { manifest: claim, replaceable: true }, true, undefined],
  ])('%s', (_, desired, replace, advice) => {
    const refusal = refuseReplace({ id: 'a', manifest: object(), ...desired }, change, { replace }, []);
    expect(refusal?.fix).toEqual(advice && expect.stringContaining(advice));
  });
});

describe("a CRD's rule", () => {
  test.each([
    'self == oldSelf',
    'oldSelf==self',
    'self.engine == oldSelf.engine',
    '!has(oldSelf.a) || (has(self.a) && self.a == oldSelf.a)',
    '!oldSelf.hasValue() || self == oldSelf.value()',
    '(oldSelf.size() == 0 || self == oldSelf)',
    'has(self.a) ? self.a == oldSelf.a : !has(oldSelf.a)',
    'has(self.a) == has(oldSelf.a)',
    "oldSelf == '' || self == oldSelf",
  ])('%s makes a field immutable', (rule) => expect(pinsValue(rule)).toBe(true));

  test.each([
    'self >= oldSelf',
    'self == oldSelf + 1',
    'self == oldSelf || self == oldSelf + 1',
    'self.a == oldSelf.b',
    'self.version == oldSelf.version || self.allowUpgrade',
    'self.version == oldSelf.version || has(self.backup)',
    '!has(self.locked) || self.size == oldSelf.size',
    '!has(oldSelf.locked)',
    "oldSelf != 'Active' || self == oldSelf",
    '!(self == oldSelf)',
    'oldSelf.all(each, each in self)',
  ])('%s only guards it', (rule) => expect(pinsValue(rule)).toBe(false));
});

describe('an unwanted member', () => {
  const claim = { kind: 'PersistentVolumeClaim' };
  const left = (afterwards) => ({ action: 'leave', afterwards });
  test.each([
    ['that is ours', {}, object(), {}, { action: 'delete', onlyIfEmpty: false }],
    ['that is gone', {}, undefined, {}, { action: 'forget' }],
    ['whose name a stranger has taken', {}, stranger, {}, left('forget')],
    ['that was never applied, and is a stranger', { uid: undefined }, stranger, {}, { action: 'forget' }],
    ['with keep', { keep: true }, object(), { everything: true }, left('forget')],
    ['adopted by a deploy that failed', { adopted: true }, object(), { everything: true }, left('give-back')],
    ['a claim', claim, object(), {}, left('retry')],
    ['a claim, with pruneClaims', claim, object(), { pruneClaims: true }, { action: 'delete' }],
    ['a claim, with its instance', claim, object(), { everything: true }, { action: 'delete' }],
    [
      'a claim left earlier, with its instance',
      { ...claim, leftover: true },
      object(),
      { everything: true },
      { action: 'leave' },
    ],
    ['a Namespace', { kind: 'Namespace' }, object(), {}, { action: 'delete', onlyIfEmpty: true }],
    ['a Namespace that is being deleted', { kind: 'Namespace' }, leaving, {}, { action: 'delete', onlyIfEmpty: false }],
  ])('%s', (_, more, live, options, decision) => {
    expect(decideRemoval({ setId, member: member(more), live }, options)).toMatchObject(decision);
  });
});

test('custom resources are deleted before their operator, and containers last', () => {
  const of = (id, apiVersion, kind) => ({ id, node: id, apiVersion, kind, name: id });
  const crd = of('crd', 'apiextensions.k8s.io/v1', 'CustomResourceDefinition');
  const members = [
    of('ns', 'v1', 'Namespace'),
    crd,
    of('operator', 'apps/v1', 'Deployment'),
    of('hook', 'admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration'),
    of('rgd', 'kro.run/v1alpha1', 'ResourceGraphDefinition'),
    of('other', 'other.dev/v1', 'Other'),
    of('widget', 'own.dev/v1', 'Widget'),
    of('reader', 'v1', 'ConfigMap'),
  ];
  const live = [{ ...crd, spec: { group: 'own.dev', names: { kind: 'Widget' } } }];
  const waves = deletionWaves(members, live, new Map([['widget', ['reader']]]));
  expect(waves.map((wave) => wave.map(({ id }) => id).join())).toEqual([
    'widget,reader',
    'other',
    'rgd',
    'hook',
    'operator',
    'crd',
    'ns',
  ]);
});

test('an aggregated ClusterRole goes before its parts', () => {
  const type = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' };
  const members = ['part', 'whole'].map((name) => member({ ...type, id: name, node: name, name }));
  const live = [{ ...type, metadata: { name: 'whole' }, aggregationRule: {} }];
  expect(
    deletionWaves(members, live, new Map())
      .flat()
      .map(({ id }) => id),
  ).toEqual(['whole', 'part']);
});
