// After kro's examples/aws/podidenity: policy documents as JSON, with the ARNs of other resources in them.
import { compose, resource } from '@trivet/core';
import { serviceAccount } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  clusterName: z.string().default('kro'),
  policyARNs: z.array(z.string().regex(/^arn:/)).default([]),
  buckets: z.array(z.object({ name: z.string(), access: z.enum(['read', 'write']).default('read') })).default([]),
  tags: z.record(z.string(), z.string()).default({}),
});
const ACTIONS = { read: ['s3:GetObject'], write: ['s3:GetObject', 's3:PutObject'] };
const policy = (...Statement: object[]) => JSON.stringify({ Version: '2012-10-17', Statement }, null, 2);

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'PodIdentity', spec }, (s, self) => {
  const key = resource('key', { apiVersion: 'kms.services.k8s.aws/v1alpha1', kind: 'Key', spec: { description: self.name } });
  const statements: object[] = s.buckets.map(({ name, access }) => ({ Effect: 'Allow', Action: ACTIONS[access], Resource: `arn:aws:s3:::${name}/*` }));
  statements.push({ Effect: 'Allow', Action: 'kms:Decrypt', Resource: key.status.ackResourceMetadata.arn });
  const role = resource('role', {
    apiVersion: 'iam.services.k8s.aws/v1alpha1',
    kind: 'Role',
    spec: {
      name: `${self.name}-role`,
      policies: s.policyARNs.length ? s.policyARNs : undefined,
      assumeRolePolicyDocument: policy({ Effect: 'Allow', Principal: { Service: 'pods.eks.amazonaws.com' }, Action: ['sts:AssumeRole'] }),
      inlinePolicies: { access: policy(...statements) },
      tags: Object.entries({ owner: self.namespace, ...s.tags }).map(([key, value]) => ({ key, value })),
    },
  });
  const account = serviceAccount('account', {});
  resource('association', {
    apiVersion: 'eks.services.k8s.aws/v1alpha1',
    kind: 'PodIdentityAssociation',
    spec: { clusterName: s.clusterName, roleARN: role.status.ackResourceMetadata.arn, serviceAccount: account.metadata.name },
  });
  return { serviceAccount: account.metadata.name };
});
