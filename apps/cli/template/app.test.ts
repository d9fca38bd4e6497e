import { simulate } from '@trivet/testing';
import { expect, test } from 'vitest';
import App from './app.js';

test('is ready once its pods are', () => {
  const app = simulate(App, { spec: { replicas: 2 } });
  expect(app.objects.web).toMatchObject({ spec: { replicas: 2 } });
  expect(app.status.ready).toBe(false);

  app.markReady('web');
  expect(app.status.ready).toBe(true);
});

test('has an Ingress only if it has a host', () => {
  const app = simulate(App, { spec: { host: 'app.example.com' } });
  expect(Object.keys(app.objects)).toEqual(['web', 'svc', 'ingress']);

  app.update({});
  expect(Object.keys(app.objects)).toEqual(['web', 'svc']);
});
