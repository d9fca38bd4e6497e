import { existsSync, readFileSync } from 'node:fs';
import { compose, render } from '@trivet/core';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { z } from 'zod';
import { simpleDeployment } from '../src/index.js';

const file = new URL('../../../../shared/data/manifests/online-boutique.yaml', import.meta.url);
const objects = existsSync(file) ? parseAllDocuments(readFileSync(file, 'utf8')).map((each) => each.toJS()) : [];
const deployments = objects.filter((object) => object?.kind === 'Deployment');

/** What somebody would copy from the manifest into the call. */
function fieldsOf({ metadata, spec: { replicas, selector, template } }) {
  const { containers, restartPolicy: _, securityContext, volumes, ...ofPod } = template.spec;
  const { name, volumeMounts, ...ofContainer } = containers[0];
  const mounts = volumeMounts?.map(({ mountPath, name }) => [mountPath, volumes.find((each) => each.name === name)]);
  return {
    ...ofPod,
    ...ofContainer,
    metadata,
    replicas,
    selector: selector.matchLabels,
    containerName: name,
    podAnnotations: template.metadata.annotations,
    podSecurityContext: securityContext,
    mounts: mounts && Object.fromEntries(mounts),
  };
}

describe.skipIf(objects.length === 0)('Online Boutique (needs ../shared)', () => {
  test('simpleDeployment gives each of its twelve Deployments, without edit', () => {
    expect(deployments).toHaveLength(12);
    for (const original of deployments) {
      const body = () => void simpleDeployment('it', fieldsOf(original));
      const app = compose({ apiVersion: 'example.com/v1', kind: 'Shop', spec: z.object({}) }, body);
      const expected = structuredClone(original);
      expected.metadata.namespace = 'default';
      // One spells this out, and it is the only value that a Deployment may have.
      delete expected.spec.template.spec.restartPolicy;
      expect(render(app, { name: 'shop' }).objects).toEqual([expected]);
    }
  });
});
