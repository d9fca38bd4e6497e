import { defineProject } from '@trivet/project';
import Service from './service.js';

export default defineProject({
  instances: Array.from({ length: 50 }, (_, index) => ({
    composition: Service,
    name: `service-${index % 10}`,
    namespace: `env-${Math.floor(index / 10)}`,
    createNamespace: true,
    values: { image: `example.com/service:${index}` },
  })),
});
