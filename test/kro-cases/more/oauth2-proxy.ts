// After the chart of oauth2-proxy: variables from Secrets, and a choice of session stores.
import { compose } from '@trivet/core';
import { secret, serviceFor, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({
  clientId: z.string(),
  existingSecret: z.string().optional(),
  httpScheme: z.enum(['http', 'https']).default('http'),
  containerPort: z.int().optional(),
  adminEmail: z.email().optional(),
  extraArgs: z.record(z.string(), z.string()).default({}),
  session: z
    .discriminatedUnion('type', [
      z.object({ type: z.literal('cookie') }),
      z.object({ type: z.literal('standalone'), url: z.string(), passwordSecret: z.string().optional() }),
      z.object({ type: z.literal('sentinel'), urls: z.array(z.string()), masterName: z.string().default('mymaster') }),
    ])
    .default({ type: 'cookie' }),
});

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'Oauth2Proxy', spec }, (v) => {
  const secretName = v.existingSecret ?? secret('client', { stringData: { 'client-id': v.clientId } }).metadata.name;
  const env: Record<string, any> = {};
  const set = (name: string, value: unknown) => {
    env[`OAUTH2_PROXY_${name.toUpperCase().replaceAll('-', '_')}`] = value;
  };
  for (const key of ['client-id', 'client-secret']) set(key, { secretKeyRef: { name: secretName, key, optional: true } });
  switch (v.session.type) {
    case 'standalone':
      set('redis-connection-url', v.session.url);
      if (v.session.passwordSecret) set('redis-password', { secretKeyRef: { name: v.session.passwordSecret, key: 'password', optional: true } });
      break;
    case 'sentinel':
      set('redis-sentinel-master-name', v.session.masterName);
      set('redis-sentinel-connection-urls', v.session.urls.join());
      break;
  }
  if (v.session.type !== 'cookie') set('session-store-type', 'redis');

  const port = v.containerPort ?? (v.httpScheme === 'https' ? 4443 : 4180);
  const args = [`--${v.httpScheme}-address=0.0.0.0:${port}`];
  if (v.adminEmail) args.push(`--email-domain=${v.adminEmail.split('@')[1]}`);
  for (const [key, value] of Object.entries(v.extraArgs)) args.push(value ? `--${key}=${value}` : `--${key}`);
  serviceFor('svc', simpleDeployment('proxy', { image: 'oauth2-proxy', args, env, ports: { [v.httpScheme]: port } }));
});
