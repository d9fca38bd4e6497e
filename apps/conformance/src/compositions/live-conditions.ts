import { compose, derive, when } from '@trivet/core';
import { configMap, service } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: 'conformance.trivet.dev/v1', kind: 'LiveCondition', spec: z.object({ moved: z.boolean() }) },
  ({ moved }) => {
    const ports = [{ port: moved ? 81 : 80 }];
    const svc = service('svc', { spec: { ports } });
    const isDefault = derive(svc.spec.ports, (all) => all.some(({ port }) => port === 80));
    when(isDefault, () => configMap('default-port', { data: { address: svc.spec.clusterIP } }));

    const name = derive(svc.spec.sessionAffinity, (affinity) => `affinity-${affinity.toLowerCase()}`);
    const settings = configMap.external('settings', { name });
    when(settings.data.on, () => configMap('copy', { data: { on: settings.data.on } }));
    return { on: settings.data.on };
  },
);
