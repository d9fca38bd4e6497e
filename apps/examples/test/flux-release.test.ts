import { simulate } from '@trivet/testing';
import { expect, test } from 'vitest';
import Blog from '../src/flux-release.js';

const reported = (observedGeneration, type, status = 'True') => ({
  status: { observedGeneration, conditions: [{ type, status }] },
});

test('the release gets the address, and an OCI repository is ready without a status', () => {
  const blog = simulate(Blog);
  expect(blog.objects.release.spec.values.cache.host).toMatch(/^\d+(\.\d+){3}$/);
  expect([blog.stateOf('charts'), blog.stateOf('release')]).toEqual(['ready', 'waiting']);
});

test('the release is ready only by what Flux says of its current generation', () => {
  const blog = simulate(Blog).observe('release', reported(1, 'Ready'));
  expect(blog.status).toEqual({ ready: true });
  expect(blog.update({ version: '2.0.0' }).status).toEqual({ ready: false });
  expect(blog.observe('release', reported(2, 'Ready', 'False')).stateOf('release')).toBe('waiting');
  expect(blog.observe('release', reported(2, 'Stalled')).stateOf('release')).toBe('failed');
  expect(blog.observe('release', reported(2, 'Ready')).status).toEqual({ ready: true });
});
