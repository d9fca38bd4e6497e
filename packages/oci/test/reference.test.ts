import { expect, test } from 'vitest';
import { proxyFor } from '../src/http/proxy.js';
import { formatReference, parseReference, parseTarget } from '../src/index.js';

const digest = `sha256:${'a'.repeat(64)}`;

test.each([
  ['node', 'docker.io/library/node'],
  ['node:24-slim', 'docker.io/library/node:24-slim'],
  ['team/app', 'docker.io/team/app'],
  ['index.docker.io/node', 'docker.io/library/node'],
  ['localhost', 'docker.io/library/localhost'],
  ['localhost:5000', 'docker.io/library/localhost:5000'],
  ['localhost/app', 'localhost/app'],
  ['Registry/app', 'Registry/app'],
  ['[::1]:5000/a/b__c--d.e:V_1.2-x', '[::1]:5000/a/b__c--d.e:V_1.2-x'],
  [`example.com:443/app:v1@${digest}`, `example.com:443/app:v1@${digest}`],
])('%s is %s', (text, full) => {
  expect(formatReference(parseReference(text))).toBe(full);
});

test.each([
  ['', 'letters and digits'],
  ['example.com/', 'letters and digits'],
  ['example.com/App', 'lower case'],
  ['example.com/a/../b', 'letters and digits'],
  ['example.com/app ', 'letters and digits'],
  ['example.com/app:', 'a tag has'],
  ['example.com/app:v1+build', 'a tag has'],
  ['example.com/app@sha256:abc', 'a digest is'],
  ['example.com:99999/app', 'not a host'],
  ['https://example.com/app', 'as a URL does'],
  [`example.com/${'a'.repeat(256)}`, '255 characters'],
])('%j is refused', (text, problem) => {
  expect(() => parseReference(text)).toThrow(problem);
});

test('a password in a reference is not repeated', () => {
  expect(() => parseReference('ann:secret@example.com/app')).toThrow('"…@example.com/app" is not');
});

test('a push goes to a tag', () => {
  expect(parseTarget('example.com/app').tag).toBe('latest');
  expect(() => parseTarget(`example.com/app@${digest}`)).toThrow('a digest follows from the content');
});

test.each([
  ['r.example.com', '', true],
  ['r.example.com', '*', false],
  ['r.example.com', 'other.org, EXAMPLE.com', false],
  ['r.example.com', '.example.com', false],
  ['r.example.com', '*.example.com', false],
  ['example.com', '.example.com', true],
  ['badexample.com', 'example.com', true],
  ['example.com', 'example.com:443', false],
  ['example.com:5000', 'example.com:443', true],
  ['192.0.2.7', '192.0.2.0/24', false],
  ['192.0.2.7', '198.51.100.0/24,2001:db8::/32,a/b', true],
  ['[2001:db8::1]', '2001:db8::1', false],
  ['localhost:5000', '', false],
  ['127.example.com', '', true],
])('whether %s has a proxy when NO_PROXY is %j', (host, NO_PROXY, isProxied) => {
  const proxy = proxyFor(new URL(`https://${host}`), { https_proxy: 'proxy.example.com:3128', NO_PROXY });
  expect(proxy?.href).toBe(isProxied ? 'http://proxy.example.com:3128/' : undefined);
});
