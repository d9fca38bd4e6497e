import { compose, resource } from '@trivet/core';
import { customResourceDefinition } from '@trivet/kinds';
import { z } from 'zod';

const group = 'own.conformance.trivet.dev';
const schema = { openAPIV3Schema: { type: 'object', properties: { text: { type: 'string' } } } };

export default compose(
  {
    apiVersion: 'conformance.trivet.dev/v1',
    kind: 'KindOwner',
    scope: 'Cluster',
    spec: z.object({ text: z.string() }),
  },
  ({ text }) => {
    customResourceDefinition('crd', {
      metadata: { name: `memos.${group}` },
      spec: {
        group,
        scope: 'Cluster',
        names: { kind: 'Memo', plural: 'memos' },
        versions: [{ name: 'v1', served: true, storage: true, schema }],
      },
    });
    resource('memo', { apiVersion: `${group}/v1`, kind: 'Memo', text });
  },
);
