// Compositions at the edges of what kro takes, as the source of one module.
const range = (length) => Array.from({ length }, (_, index) => index);
const fields = (count, type) =>
  range(count)
    .map((n) => `f${n}: ${type}`)
    .join(', ');
const each = (count, write) => range(count).map(write).join('\n');
const put = (value) => `configMap('a', { data: { v: \`\${${value}}\` } })`;

/** Ways to write many independent conditions. Each must give a definition that grows in step with their number. */
export const growing = {
  pushes: (n) =>
    `const args = ['run']; ${each(n, (i) => `if (s.f${i} > 1) args.push('--${i}=' + s.f${i});`)} args.push(...s.more); ${put('args.join(" ")')}`,
  text: (n) => `let text = s.text; ${each(n, (i) => `if (s.f${i} > 1) text += ' -${i}';`)} ${put('text')}`,
  sum: (n) => `let total = 0; ${each(n, (i) => `if (s.f${i} > 1) total += ${i};`)} ${put('total')}`,
  maximum: (n) => `let most = 0; ${each(n, (i) => `if (s.f${i} > most) most = s.f${i};`)} ${put('most')}`,
  copies: (n) =>
    `let data = {}; ${each(n, (i) => `if (s.f${i} > 1) data = { ...data, k${i}: 'v' };`)} configMap('a', { data })`,
  map: (n) =>
    `const data = { ...s.map }; ${each(n, (i) => `if (s.f${i} > 1) data.k${i} = 'v';`)} configMap('a', { data })`,
  edits: (n) =>
    `const a = configMap('a', {}); ${each(n, (i) => `if (s.f${i} > 1) edit(a, (d) => { d.metadata.labels.k${i} = 'v' });`)}`,
  slices: (n) =>
    `let text = s.text; ${each(n, (i) => `text = text.slice(s.f${i} > 8 ? 1 : 0, 60) || 'x';`)} ${put('text')}`,
};

/** These grow faster, or nest one level for each condition. */
const steep = {
  nestedJumps: (n) =>
    `const args = []; for (const _ of [0]) { ${each(n, (i) => `if (s.f${i} > 1) { if (s.f${i} > 8) break; args.push('${i}') }`)} } ${put('args')}`,
  filters: (n) =>
    `let all = s.more; ${each(n, (i) => `if (s.f${i} > 1) all = all.filter((x) => x !== '${i}');`)} ${put('all')}`,
};

const numbers = (n) =>
  `${fields(n, 'z.int().default(0)')}, text: z.string().default('text'), more: z.array(z.string()).default([]), map: z.record(z.string(), z.string()).default({})`;

export const SIZES = [15, 45];

const cases = {
  ...Object.fromEntries(
    Object.entries(growing).flatMap(([name, body]) => SIZES.map((n) => [`${name}${n}`, [numbers(n), body(n)]])),
  ),
  nestedJumps: [numbers(45), steep.nestedJumps(5)],
  filters: [numbers(45), steep.filters(10)],
  dashboard: ['', `configMap('a', { data: { v: '\${datasource} '.repeat(130) } })`],
  manyValues: ['text: z.string()', `configMap('a', { data: { v: (s.text + ' ').repeat(300) } })`],
  longText: ['text: z.string().optional()', `configMap('a', { data: { v: 'x'.repeat(110_000) } })`],
  longTextWithDollar: ['', `configMap('a', { data: { v: 'x'.repeat(110_000) + '\${a}' } })`],
  longTextBesideOptional: [
    'text: z.string().optional()',
    `configMap('a', { data: { v: 'x'.repeat(110_000), text: s.text } })`,
  ],
  tooDeep: [numbers(260), growing.sum(260)],
  annotation: ['', `configMap('a', { metadata: { annotations: { 'kro.run/note': 'a' } } })`],
  managedBy: ['', `configMap('a', { metadata: { labels: { 'app.kubernetes.io/managed-by': 'me' } } })`],
  graphengine: ['', `configMap('graphengine', {})`],
  ownNamespace: ['', 'namespace("a", { metadata: { name: `${self.namespace}` } })'],
  namedNamespace: ['text: z.string()', 'namespace("a", { metadata: { name: s.text } })'],
  immutable: [`text: z.string().meta({ 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] })`, put('s.text')],
  checks: [
    'tls: z.boolean().default(false), cert: z.string().optional(), map: z.record(z.string(), z.string()).default({}), hosts: z.array(z.string()).default([]), ratio: z.number().positive().default(1), text: z.string().default("a")',
    `if (s.tls && !s.cert) throw new Error('tls needs a cert');
     if (Object.keys(s.map).length > 1) throw new Error('one key at most');
     if (s.hosts.some((host) => host.includes(' '))) throw new Error('no spaces in a host');
     configMap('b', {}); ${put('s.tls ? s.cert.length : s.text.toUpperCase()')}`,
  ],
  numbers: [
    'n: z.number()',
    `${put('[s.n, s.n * 2, Math.floor(s.n), Math.round(s.n / 4), -s.n].join()')}; resourceQuota('q', { spec: { hard: { pods: String(Math.ceil(Math.abs(s.n)) % 9) } } })`,
  ],
  counts: ['n: z.int()', put('Array.from({ length: s.n }, (_, index) => index)')],
  trims: ['text: z.string()', put('s.text.replace(/^-*|-*$/g, "") + s.text.replace(/^ +|[ab]*$/g, "")')],
  emptyMatchHides: ['text: z.string()', put('s.text.replace(/^ *|[ab]+$/g, "")')],
  keys: [
    'map: z.record(z.string(), z.string())',
    put('JSON.stringify([Object.keys(s.map), Object.keys({ z: "", ...s.map }), s.map])'),
  ],
  url: [
    'url: z.url()',
    `const u = new URL(s.url); ${put('JSON.stringify([u.protocol, u.username, u.password, u.host, u.hostname, u.port, u.pathname, u.search, u.hash, u.origin])')}`,
  ],
};

export const limitsModule = `import { compose, edit } from '@trivet/core';
import { configMap, namespace, resourceQuota } from '@trivet/kinds';
import { z } from 'zod';
const app = (kind, spec, body, apiVersion = 'example.com/v1') => compose({ apiVersion, kind, spec: z.object(spec) }, body);
export const longName = app('A'.repeat(40), {}, () => { configMap('a', {}) }, '${'b'.repeat(30)}.example.com/v1');
${Object.entries(cases)
  .map(([name, [spec, body]]) => `export const ${name} = app('App', { ${spec} }, (s, self) => { ${body} });`)
  .join('\n')}
`;
