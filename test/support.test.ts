import { check, compose, resource } from '@trivet/core';
import { backend as crossplane } from '@trivet/crossplane';
import { backend as direct } from '@trivet/direct';
import { configMap } from '@trivet/kinds';
import { backend as kro } from '@trivet/kro';
import { expect, test } from 'vitest';
import { z } from 'zod';

const spec = z.object({ size: z.int().default(1) });
const app = (body, more = {}) => compose({ apiVersion: 'example.com/v1', kind: 'App', spec, ...more }, body);
const checked = (composition) => check(composition, [direct, kro, crossplane]);

test.each([
  ['keep', app(() => void configMap('text', {}, { keep: true })), ['kro', 'crossplane']],
  ['self.uid', app((_, self) => void configMap('text', { data: { uid: self.uid } })), ['direct']],
  [
    'a short name',
    app(({ size }) => void configMap('text', { data: { size: `${size}` } }), { names: { shortNames: ['ap'] } }),
    ['kro'],
  ],
])('%s is refused by exactly the back ends that cannot honour it', (_, composition, expected) => {
  const refusing = checked(composition).filter(({ refusal }) => refusal);
  expect(refusing.map(({ backend }) => backend)).toEqual(expected);
  for (const { refusal } of refusing) expect(refusal.source.file).toContain('support.test.ts');
});

test.each([
  [true, ['direct', 'kro']],
  [false, []],
])('matchControllerRef: %s gets a warning on %j', (matchControllerRef, expected) => {
  const forProvider = { vpcIdSelector: { matchControllerRef } };
  const subnet = { apiVersion: 'ec2.aws.m.upbound.io/v1beta1', kind: 'Subnet', spec: { forProvider } };
  const warned = checked(app(() => void resource('subnet', subnet))).filter(({ notes }) =>
    notes.some((note) => note.includes('spec.forProvider.vpcIdSelector.matchControllerRef can never match')),
  );
  expect(warned.map(({ backend }) => backend)).toEqual(expected);
});

test('a spec that is not valid is an error, not a refusal', () => {
  expect(() =>
    check(
      app(() => {}),
      [direct],
      { specs: [{ size: 'big' }] },
    ),
  ).toThrow('size');
});
