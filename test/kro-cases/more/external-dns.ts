// After the chart of ExternalDNS: flags from lists, and rules that depend on the sources.
import { compose } from '@trivet/core';
import { clusterRole, deployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  sources: z.array(z.enum(['service', 'ingress', 'node', 'gateway-httproute'])).default(['service', 'ingress']),
  provider: z.string().default('aws'),
  registry: z.union([z.literal('txt'), z.literal('noop')]).default('txt'),
  txtOwnerId: z.string().optional(),
  txtPrefix: z.string().default(''),
  txtSuffix: z.string().default(''),
  triggerLoopOnEvent: z.boolean().default(false),
  domainFilters: z.array(z.string()).default([]),
  env: z.array(z.object({ name: z.string(), value: z.string().optional(), valueFrom: z.any().optional() })).optional(),
  resources: z.record(z.string(), z.unknown()).optional(),
});

const kebab = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const flags = (options: Record<string, unknown>) =>
  Object.entries(options).flatMap(([name, value]) => {
    if (!value) return [];
    if (Array.isArray(value)) return value.map((item) => `--${kebab(name)}=${item}`);
    return value === true ? [`--${kebab(name)}`] : [`--${kebab(name)}=${value}`];
  });

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'ExternalDns', spec }, (v, self) => {
  if (v.txtPrefix && v.txtSuffix) throw new Error('txtPrefix and txtSuffix exclude each other');
  const verbs = ['get', 'watch', 'list'];
  const rules = [{ apiGroups: [''], resources: ['nodes'], verbs }];
  if (v.sources.includes('service')) rules.push({ apiGroups: [''], resources: ['services', 'pods'], verbs });
  if (v.sources.includes('ingress')) rules.push({ apiGroups: ['networking.k8s.io'], resources: ['ingresses'], verbs });
  if (v.sources.some((source) => source.startsWith('gateway-'))) rules[0].resources.push('namespaces');
  clusterRole('role', { rules });

  const { txtOwnerId, txtPrefix, txtSuffix } = v;
  const args = flags({
    events: v.triggerLoopOnEvent,
    source: v.sources,
    registry: v.registry,
    ...(v.registry === 'txt' && { txtOwnerId, txtPrefix, txtSuffix }),
    domainFilter: v.domainFilters,
    provider: v.provider,
  });
  const labels = { app: self.name };
  deployment('app', {
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'dns', image: 'external-dns', args, env: v.env, resources: v.resources }] } },
    },
  });
});
