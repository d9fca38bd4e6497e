import { render } from '@trivet/core';
import { mergePatch } from '@trivet/core/data';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import Queues from './fixtures/queues.js';
import { trivet } from './trivet.js';

const [markdown, json] = await Promise.all(
  [[], ['-o', 'json']].map((more) => trivet(['schema', 'fixtures/queues.ts', ...more])),
);

test('the reference has every field, and descriptions stay text', () => {
  expect(markdown.stdout).toMatchInlineSnapshot(`
    "# Queues

    \`example.com/v1\`, namespaced. Also served as \`v1alpha1\`.

    ## Spec

    | Field | Type | Default | Description |
    | --- | --- | --- | --- |
    | \`image\` | string | Required | A \`name:tag\` \\| \\<digest\\>, with \\*no\\* spaces |
    | \`replicas\` | integer, above 0, at most 9 | \`1\` |  |
    | \`tier\` | "free" or "paid" | \`"free"\` |  |
    | \`host\` | string, matches ^(a\\|b)\\$, formerly hostname |  |  |
    | \`limits\` | map of object |  |  |
    | \`limits.*.rate\` | number | Required |  |
    | \`queues\` | list of object | \`[]\` |  |
    | \`queues[].name\` | string, a length of at least 1 | Required |  |
    | \`queues[].note\` | string or null |  |  |
    | \`store\` | object |  |  |
    | \`store.type\` | "s3" | Required |  |
    | \`store.bucket\` | string, where type is "s3" | Required |  |
    | \`store.type\` | "disk" | Required |  |
    | \`store.size\` | string, where type is "disk" | Required |  |
    | \`tolerations\` | list of Kubernetes Toleration |  |  |

    ## Status

    | Field | Type | Description |
    | --- | --- | --- |
    | \`url\` | string | Where clients connect |
    "
  `);
});

describe('an editor, by the JSON Schema,', () => {
  const accepts = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(json.stdout));
  const base = { image: 'a', store: { type: 's3', bucket: 'b' }, limits: { api: { rate: 1 } } };
  const renderOver = (values) => () => render(Queues, { name: 'a', spec: mergePatch(base, values) });

  test.each([
    {},
    { replicas: 9, tier: 'paid' },
    { hostname: 'a' },
    { tier: null, store: null, limits: { api: null } },
    { store: { bucket: 'other' } },
    { queues: [{ name: 'mail' }], tolerations: [{ key: 'spot' }] },
  ])('accepts %j, as Trivet does over another file', (values) => {
    expect(accepts(values)).toBe(true);
    expect(renderOver(values)).not.toThrow();
  });

  test.each([
    { replica: 2 },
    { replicas: 0 },
    { replicas: '2' },
    { tier: 'gold' },
    { hostname: 'c' },
    { store: { type: 'disk', bucket: 'b' } },
    { limits: { api: { rat: 1 } } },
    { queues: [{}] },
    { queues: [{ name: null }] },
    { tolerations: [{ efect: 'NoSchedule' }] },
  ])('flags %j, as Trivet does', (values) => {
    expect(accepts(values)).toBe(false);
    expect(renderOver(values)).toThrow('is not valid');
  });
});
