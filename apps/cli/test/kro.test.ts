import { parseManifests } from '@trivet/manifests/yaml';
import { describe, test } from 'vitest';
import { trivet } from './trivet.js';

const example = (name) => `../../examples/src/${name}.ts`;

describe.concurrent('kro emit and check', () => {
  test('emit prints one RGD', async ({ expect }) => {
    const { stdout } = await trivet([
      'kro',
      'emit',
      example('web-app-kro'),
      '--name',
      'shop',
      '--allow-breaking-changes',
    ]);
    const metadata = { name: 'shop', annotations: { 'kro.run/allow-breaking-changes': 'true' } };
    expect(parseManifests(stdout)).toMatchObject([{ manifest: { kind: 'ResourceGraphDefinition', metadata } }]);
  });

  test('emit --rbac adds the ClusterRole', async ({ expect }) => {
    const { stdout } = await trivet(['kro', 'emit', example('web-app-kro'), '--rbac']);
    expect(parseManifests(stdout).map(({ manifest }) => manifest.kind)).toEqual([
      'ResourceGraphDefinition',
      'ClusterRole',
    ]);
  });

  test('check says who refuses and why, and fails only for a back end that is asked for', async ({ expect }) => {
    expect(await trivet(['check', example('web-app')])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /^direct: accepted\nkro: refused\n {2}\S+database\.ts:\d+: .*\n.*secret\.external.*\ncrossplane: accepted\n$/,
      ),
    });
    const { code, stdout } = await trivet(['check', example('web-app'), '--via', 'kro', '-o', 'json']);
    expect([code, JSON.parse(stdout)[1]]).toMatchObject([1, { accepted: false, refusal: { id: 'db/auth' } }]);
  });

  test('check says that kro does not order updates', async ({ expect }) => {
    expect((await trivet(['check', example('web-app-kro')])).stdout).toContain(
      'kro: accepted\n  kro orders creation, but not updates',
    );
  });

  test('check finds misuse on a branch that the default spec does not take', async ({ expect }) => {
    const { code, stdout } = await trivet(['check', 'fixtures/branch.ts']);
    expect([code, stdout.match(/refused\n.*branch\.ts:9/g)?.length]).toEqual([1, 3]);
  });
});
