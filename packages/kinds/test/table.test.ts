// What core's table of kinds says of the built-in kinds, against their schemas.

import { badQuantitiesIn, groupKind, prerequisitesOf } from '@trivet/core/kubernetes';
import { describe, expect, test } from 'vitest';
import * as kinds from '../src/index.js';

const builtIn = Object.values(kinds).flatMap((factory) => factory.info ?? []);
const quantity = kinds.resourceQuota.info.schema().properties.spec.properties.hard.additionalProperties;

/** An object that has every field of a schema: `leaf` gives each text and quantity. */
function filled(schema, leaf, above = []) {
  if (above.includes(schema)) return undefined;
  const below = (inner) => filled(inner, leaf, [...above, schema]);
  if (schema.items) return [below(schema.items)];
  if (typeof schema.additionalProperties === 'object') return { key: below(schema.additionalProperties) };
  if (!schema.properties) return leaf(schema);
  const declared = Object.entries(schema.properties).filter(([name]) => !/^(status|ephemeralContainers)$/.test(name));
  return Object.fromEntries(declared.map(([name, inner]) => [name, below(inner)]));
}

describe('prerequisites', () => {
  const named = (manifest) =>
    prerequisitesOf({ metadata: { namespace: 'prod' }, ...manifest }).filter(({ name }) => name !== undefined);

  test("of a CronJob are found in its pods' spec, each in its own scope", () => {
    const spec = {
      priorityClassName: 'high',
      serviceAccountName: '',
      containers: [{ envFrom: [{ secretRef: { name: 'login' } }] }],
    };
    expect(
      named({ apiVersion: 'batch/v1', kind: 'CronJob', spec: { jobTemplate: { spec: { template: { spec } } } } }),
    ).toEqual([
      { kind: 'PriorityClass.scheduling.k8s.io', namespace: undefined, name: 'high', isRequired: true },
      { kind: 'Secret', namespace: 'prod', name: 'login', isRequired: false },
    ]);
  });

  test('of a binding are of the kind that it names', () => {
    const binding = {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'RoleBinding',
      roleRef: { kind: 'ClusterRole', name: 'view' },
    };
    expect(named(binding)).toMatchObject([{ kind: 'ClusterRole.rbac.authorization.k8s.io', name: 'view' }]);
  });

  test('are passed over in a malformed manifest, which is for the server to refuse', () => {
    expect(
      named({ apiVersion: 'v1', kind: 'Pod', spec: { containers: 'none', volumes: [null, 1], serviceAccountName: 7 } }),
    ).toEqual([]);
  });

  test('never lead back to the same kind', () => {
    const follows = builtIn.map(({ apiVersion, kind, schema }) => {
      const metadata = { annotations: { 'kubernetes.io/service-account.name': 'a' } };
      // Without a `kind`, a reference is to each kind that it could be to.
      const body = JSON.parse(
        JSON.stringify(
          filled(schema(), () => 'a'),
          (key, value) => (key === 'kind' ? undefined : value),
        ),
      );
      return [
        groupKind({ apiVersion, kind }),
        prerequisitesOf({ ...body, apiVersion, kind, metadata }).map((each) => each.kind),
      ];
    });
    const graph = new Map(follows);
    const before = (kind) => {
      const reached = new Set(graph.get(kind));
      for (const each of reached) for (const next of graph.get(each) ?? []) reached.add(next);
      return [...reached];
    };
    expect(before('Job.batch')).toContain('Role.rbac.authorization.k8s.io');
    expect([...graph.keys()].filter((kind) => before(kind).includes(kind))).toEqual([]);
  });
});

describe('quantities', () => {
  test("are known wherever Kubernetes' schemas have them, and nowhere else", () => {
    // Only drivers and controllers write these.
    const deployed = builtIn.filter(({ kind }) => !/^(ResourceSlice|CSIStorageCapacity|VolumeAttachment)$/.test(kind));
    for (const { apiVersion, kind, schema } of deployed) {
      let count = 0;
      const body = filled(schema(), (leaf) => (leaf === quantity ? `${++count}GB` : 'text'));
      expect(badQuantitiesIn({ ...body, apiVersion, kind }), kind).toHaveLength(count);
    }
  });

  const isAccepted = (memory) =>
    badQuantitiesIn({ apiVersion: 'v1', kind: 'ResourceQuota', spec: { hard: { memory } } }).length === 0;

  // As Kubernetes 1.34 answers.
  test.each([0.5, null, '12Gi', '500m', '1e-3', '1E3', '1Ei', '+1', ' 1Gi', 'Gi'])('%j is one', (value) => {
    expect(isAccepted(value)).toBe(true);
  });

  test.each(['12GB', '1K', '1ki', '1 Gi', '1e', '1e3m', '1.5.5', '', true])('%j is none', (value) => {
    expect(isAccepted(value)).toBe(false);
  });
});
