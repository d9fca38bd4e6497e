// Three environments on two clusters. Each has a cache, an API that needs it, and a site that needs the API.
import { defineProject } from '@trivet/project';
import Cache from './cache.ts';
import { pinnedImages, twoInProd } from './policies.ts';
import Service from './service.ts';

const environments = [
  { env: 'dev', context: 'nonprod', version: '1.5.0' },
  { env: 'staging', context: 'nonprod', version: '1.4.2' },
  { env: 'prod', context: 'prod', version: '1.4.2' },
];

export default defineProject({
  instances: environments.flatMap(({ env, context, version }) => {
    const place = { context, namespace: env, createNamespace: true, tags: { env } };
    const service = { ...place, composition: Service, valuesFiles: ['values/base.yaml', `values/${env}.yaml`] };
    return [
      { ...place, composition: Cache, name: 'cache', values: { replicas: env === 'prod' ? 2 : 1 } },
      {
        ...service,
        name: 'api',
        values: { image: `example.com/api:${version}`, migrate: true, env: { CACHE_HOST: 'cache-valkey' } },
        needs: ['cache'],
      },
      {
        ...service,
        name: 'site',
        values: { image: `example.com/site:${version}`, host: `${env}.example.com`, env: { API_URL: 'http://api' } },
        needs: ['api'],
      },
    ];
  }),
  policies: [pinnedImages, twoInProd],
});
