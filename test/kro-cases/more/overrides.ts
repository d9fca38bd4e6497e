// After the way in which Bitnami's charts merge a preset with overrides, here with lodash.
import { compose } from '@trivet/core';
import { configMap, statefulSet } from '@trivet/kinds';
import _ from 'lodash';
import { z } from 'zod';

const PRESETS = {
  nano: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '192Mi' } },
  small: { requests: { cpu: '500m', memory: '512Mi' }, limits: { memory: '768Mi' } },
};
const spec = z.object({
  preset: z.enum(['nano', 'small']).default('nano'),
  memoryLimit: z.string().optional(),
  replicas: z.int().min(1).default(3),
  settings: z.object({ maxmemory: z.string().optional(), appendonly: z.boolean().default(true), databases: z.int().optional() }).prefault({}),
  commonLabels: z.record(z.string(), z.string()).default({}),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'Overrides', spec }, (v, self) => {
  const resources = _.merge({}, PRESETS[v.preset], { limits: { memory: v.memoryLimit } });
  const lines = _.map(_.omitBy(v.settings, _.isNil), (value, key) => `${key} ${_.isBoolean(value) ? (value ? 'yes' : 'no') : value}`);
  const peers = [...Array(v.replicas).keys()].map((index) => `${self.name}-${index}.${self.name}`);
  configMap('config', { data: { 'redis.conf': lines.join('\n'), peers: peers.join(' ') } });
  const selector = { app: self.name };
  statefulSet('redis', {
    metadata: { labels: _.isEmpty(v.commonLabels) ? selector : { ...v.commonLabels, ...selector } },
    spec: {
      replicas: v.replicas,
      serviceName: self.name,
      selector: { matchLabels: selector },
      template: { metadata: { labels: selector }, spec: { containers: [{ name: 'redis', image: 'redis', resources }] } },
    },
  });
});
