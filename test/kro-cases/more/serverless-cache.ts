// After kro's examples/aws/elasticache-serverless: a builder class, and sizes with units.
import { compose, derive, resource } from '@trivet/core';
import { secret } from '@trivet/kinds';
import { z } from 'zod';

class Rules {
  #rules: object[] = [];
  allow(port: number, ...cidrs: string[]) {
    this.#rules.push({ fromPort: port, toPort: port, ipProtocol: 'tcp', ipRanges: cidrs.map((cidrIP) => ({ cidrIP })) });
    return this;
  }
  build() {
    return [...this.#rules];
  }
}

function gigabytes(size: string) {
  const amount = parseFloat(size);
  if (size.endsWith('Ti')) return amount * 1024;
  return size.endsWith('Mi') ? Math.ceil(amount / 1024) : amount;
}

const spec = z.object({
  engine: z.enum(['redis', 'valkey', 'memcached']).default('redis'),
  storage: z.string().regex(/^\d+(\.\d+)?[MGT]i$/).default('1Gi'),
  cidrs: z.array(z.string()).default(['10.0.0.0/16']),
  readers: z.boolean().default(false),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'ServerlessCache', spec }, (s, self) => {
  const port = s.engine === 'memcached' ? 11211 : 6379;
  const rules = new Rules().allow(port, ...s.cidrs);
  if (s.readers) rules.allow(port + 1, ...s.cidrs);
  const group = resource('group', { apiVersion: 'ec2.services.k8s.aws/v1alpha1', kind: 'SecurityGroup', spec: { ingressRules: rules.build() } });
  const cache = resource('cache', {
    apiVersion: 'elasticache.services.k8s.aws/v1alpha1',
    kind: 'ServerlessCache',
    spec: { serverlessCacheName: self.name, engine: s.engine, maximum: gigabytes(s.storage), securityGroupIDs: [group.status.id] },
  });
  const url = derive(cache.status.endpoint.address, (host: string) => `rediss://${host.toLowerCase()}:${port}`);
  secret('connection', { stringData: { url } });
});
