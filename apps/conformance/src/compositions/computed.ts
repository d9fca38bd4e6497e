import { compose, orElse } from '@trivet/core';
import { configMap, deployment } from '@trivet/kinds';
import { z } from 'zod';

/** A computed key, a status from whichever of two resources exists, and arithmetic for an integer field. */
export default compose(
  {
    apiVersion: 'conformance.trivet.dev/v1',
    kind: 'Computation',
    spec: z.object({ key: z.string(), tier: z.enum(['small', 'large']), load: z.number() }),
  },
  (spec, self) => {
    const small = spec.tier === 'small' ? configMap('small', { data: { [spec.key]: 'few' } }) : undefined;
    const large = spec.tier === 'large' ? configMap('large', { data: { [`${spec.key}.conf`]: 'many' } }) : undefined;
    const labels = { app: self.name };
    const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'app' }] } };
    deployment('web', { spec: { replicas: Math.ceil(spec.load), selector: { matchLabels: labels }, template } });
    return { chosen: orElse(small?.metadata.uid, large?.metadata.uid) };
  },
);
