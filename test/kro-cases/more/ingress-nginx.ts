// After the controller's Service in the chart of ingress-nginx: ports from switches and from maps.
import { compose } from '@trivet/core';
import { configMap, service } from '@trivet/kinds';
import { z } from 'zod';

const targets = z.record(z.string(), z.string()).default({});
const spec = z.object({
  type: z.enum(['ClusterIP', 'NodePort', 'LoadBalancer']).default('ClusterIP'),
  enableHttp: z.boolean().default(true),
  enableHttps: z.boolean().default(true),
  ports: z.object({ http: z.int().default(80), https: z.int().default(443) }).prefault({}),
  portNamePrefix: z.string().optional(),
  sourceRanges: z.array(z.string()).default([]),
  tcp: targets,
  udp: targets,
  config: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).default({}),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'IngressNginx', spec }, (v, self) => {
  const enabled = { http: v.enableHttp, https: v.enableHttps };
  const ports = (['http', 'https'] as const)
    .filter((name) => enabled[name])
    .map((name) => ({ name: name as string, port: v.ports[name], protocol: 'TCP', targetPort: name as string }));
  for (const protocol of ['tcp', 'udp'] as const) {
    for (const port of Object.keys(v[protocol])) {
      const name = [v.portNamePrefix, port, protocol].filter(Boolean).join('-');
      ports.push({ name, port: Number(port), protocol: protocol.toUpperCase(), targetPort: name });
    }
    if (Object.keys(v[protocol]).length > 0) configMap(protocol, { data: v[protocol] });
  }
  configMap('config', { data: Object.fromEntries(Object.entries(v.config).map(([key, value]) => [key, String(value)])) });
  service('controller', {
    spec: {
      type: v.type,
      selector: { app: self.name },
      ports: ports as any,
      ...(v.type === 'LoadBalancer' && v.sourceRanges.length ? { loadBalancerSourceRanges: v.sourceRanges } : {}),
    },
  });
});
