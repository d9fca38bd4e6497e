import { describe, expect, it } from 'vitest';
import { constructs } from '../../../test/constructs.js';
import { beyondKro } from '../../../test/grammar.js';
import { lineOf, moduleOf, unlifted } from '../../../test/idiom-module.js';
import { compiles, harmless, refused } from '../../../test/idioms.mjs';
import { load, project, root } from '../../../test/project.js';
import { emitFile, toRgd } from '../src/index.js';

const untraceable = {
  absentOperand: 'put("a", spec.host?.length + 1)',
  throwsWhenAbsent: 'put("a", spec.host.length)',
  listsCompared: 'put("a", spec.xs === spec.workers)',
  loosely: 'put("a", spec.n == spec.name)',
  bits: 'put("a", spec.n | 1)',
  replacementPattern: 'put("a", spec.name.replace("a", "$&$&"))',
  lookAround: 'put("a", /a(?=b)/.test(spec.name))',
  loopWithState: 'const all = []; for (const x of spec.xs) if (!all.includes(x)) all.push(x); put("a", all)',
  keysWithState: 'const all = {}; for (const x of spec.xs) all[x] = `${all.a}`; configMap("a", { data: all })',
  throwInDerive:
    'put("a", 1); if (spec.on) put("b", derive(svc.spec.type, (type) => { if (type === "X") throw new Error("no"); return type }))',
  specChanged: 'spec.labels.a = "b"; put("a", 1)',
  twoKindsOneId: 'if (spec.on) configMap("a", {}); else secret("a", {})',
  readyWhenSeesSpec: 'configMap("a", {}, { readyWhen: (live) => live.data.k === spec.name })',
  impureDerive: 'let n = 0; put("a", derive(svc.spec.type, (type) => type + n++))',
  numberIntoText: 'configMap("a", { data: { v: spec.n } })',
  kept: 'configMap("a", {}, { keep: true })',
  krosLabel: 'configMap("a", { metadata: { labels: { "kro.run/x": "y" } } })',
  conditionalExternal:
    'const s = when(spec.on, () => secret.external("s", { name: "s" })); put("a", orElse(s?.type, "none"))',
  externalUnderLiveCondition: 'when(svc.spec.clusterIP, () => put("a", secret.external("s", { name: "s" }).type))',
  namedThroughLiveExternal:
    'const s = configMap.external("s", { name: svc.spec.clusterIP }); configMap("a", { metadata: { name: s.data.name } })',
  computedSelector: 'put("a", derive(configMap.external("all", { labels: spec.labels }), (all) => all.length))',
  optionalSelector:
    'put("a", derive(configMap.external("all", { labels: { a: "b", host: spec.host } }), (all) => all.length))',
};

const range = (length) => Array.from({ length }, (_, index) => index);
const others = {
  checked:
    'put("a", 1); if (spec.n > 5) throw new Error("too many"); if (spec.host?.startsWith("-")) throw new Error("bad host")',
  askedTwice:
    'if (spec.on) put("a", 1); if (spec.n > 1) put("b", 1); if (!spec.on) put("c", 1); if (spec.n > 1 && spec.flag) put("d", 1)',
  manyExpressions: range(40)
    .map(
      (n) =>
        `spec.n > ${n} && put("a${n}", spec.labels.k${n} ?? (spec.n < ${-n} ? 1 : 2)); when(spec.n === ${n}, () => put("b${n}", 1));`,
    )
    .join(''),
  tenIfs: `const args = []; ${range(10)
    .map((n) => `if (spec.labels.on${n}) { put("a${n}", 1); args.push("-${n}") }`)
    .join('')} put("args", args.join(" "))`,
  tooManyPaths: `const set = new Set(); ${range(12)
    .map((n) => `if (spec.labels.on${n}) set.add(${n});`)
    .join('')} put("a", set.size)`,
};

const bodies = { ...compiles, ...harmless, ...constructs, ...refused, ...untraceable, ...beyondKro, ...others };
const file = project({ 'bodies.ts': moduleOf(bodies) });
const lifted = await load(file);
const resourcesOf = (name) => toRgd(lifted[name]).spec.resources;

// These are the RGDs that test/kro-controller.cluster.test.ts runs on the real controller.
it('compiles each idiom and construct as it ran on kro', async () => {
  const all = Object.keys({ ...compiles, ...harmless, ...constructs }).map(
    (name) =>
      `${name}\n${resourcesOf(name)
        .map((each) => `  ${JSON.stringify(each)}\n`)
        .join('')}`,
  );
  await expect(all.join('')).toMatchFileSnapshot('snapshots/constructs.txt');
});

it.each(Object.keys({ ...refused, ...untraceable }))('refuses %s with file and line', (name) => {
  const line = ['duplicateId'].includes(name) ? expect.any(Number) : lineOf(bodies, name);
  expect(() => toRgd(lifted[name])).toThrow(
    expect.objectContaining({ source: { file, line }, fix: expect.any(String) }),
  );
});

it('advises only code that compiles', async () => {
  const fixes = Object.keys({ ...refused, ...untraceable, ...beyondKro, tooManyPaths: 1 }).map((name) => {
    try {
      return toRgd(lifted[name]);
    } catch ({ fix }) {
      return fix;
    }
  });
  const quoted = new Set(fixes.flatMap((fix) => [...fix.matchAll(/`([^`]*[({[][^`]*)`/g)].map(([, code]) => code)));
  const names =
    'const { name: text, name: item, name: value, n: count, labels: map, labels: object, xs: list } = spec; const items = [...list];';
  const examples = [...quoted]
    .filter((code) => !code.includes('${'))
    .map((code) => (code.startsWith('for') ? `${code} put(\`a-\${i}\`, i)` : `put("a", JSON.stringify(${code}))`));
  // The advice that is given in words, each written out for the code that it is given for.
  const rewrites = [
    'put("a", derive(svc.spec.clusterIP, (ip) => (ip === "None" ? "headless" : "routed")))',
    'put("a", derive({ ip: svc.spec.clusterIP }, JSON.stringify))',
    'put("a", derive(`${svc.spec.clusterIP}`, (text) => text.toUpperCase() + btoa(text) + encodeURIComponent(text.split(".")[0])))',
    'put("a", derive(svc.metadata.generation, (n) => n * 2))',
    'put("a", derive(svc.spec.clusterIPs, (items) => [...items].length))',
    'when(svc.spec.clusterIP, () => put("a", orElse(svc.spec.externalName, "none")))',
    'each("ip", svc.spec.clusterIPs, (ip) => put("a", ip))',
    'put("a", (spec.host?.length ?? 0) + 1)',
    'put("a", spec.xs.filter((x, i) => spec.xs.indexOf(x) === i).map((x) => x).some((x) => x))',
    'if (spec.on) configMap("a", { metadata: { name: "x" } }); else secret("b", { metadata: { name: "x" } })',
  ];
  const advised = Object.fromEntries(
    [...examples.map((code) => names + code), ...rewrites].map((body, index) => [`a${index}`, body]),
  );
  const compositions = await load(project({ 'advised.ts': moduleOf(advised) }));
  expect(examples.length).toBeGreaterThan(7);
  for (const [name, body] of Object.entries(advised)) expect(() => toRgd(compositions[name]), body).not.toThrow();
});

describe('paths', () => {
  it('give each resource only its own conditions', () => {
    expect(
      resourcesOf('askedTwice')
        .map(({ id, includeWhen }) => `${id} ${includeWhen}`)
        .sort(),
    ).toEqual([
      'a ${schema.spec.on}',
      'b ${schema.spec.n > 1}',
      'c ${!schema.spec.on}',
      'd ${schema.spec.n > 1 && schema.spec.?flag.orValue(false)}',
    ]);
  });

  it('are not added by expressions or when', () => {
    expect(resourcesOf('manyExpressions')).toHaveLength(80);
  });

  it('merge to one condition each for ten independent ifs', () => {
    const resources = resourcesOf('tenIfs');
    expect(resources.slice(0, 10).map(({ includeWhen }) => includeWhen)).toEqual(
      range(10).map((n) => [`\${schema.spec.labels.?on${n}.orValue("") != ""}`]),
    );
  });

  it('that cannot be merged are refused past a limit', () => {
    expect(() => toRgd(lifted.tooManyPaths)).toThrow('more than 2048 ways');
  });

  it('that throw become validation rules', () => {
    expect(toRgd(lifted.checked).spec.schema.spec).toMatchObject({
      n: 'integer | required=true validation="!(self > 5)"',
      host: 'string | validation="!self.startsWith(\\"-\\")"',
    });
  });
});

it('compiles code in other files, installed libraries and minified bundles', async () => {
  const main = project({
    'main.ts': `import { compose } from '@trivet/core'; import { z } from 'zod'; import { cache } from 'library'; import { size } from './size';
      export default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({ big: z.boolean() }) }, (spec) => { cache(spec.big, size(spec.big)) });`,
    'size.ts': 'export function size(big: boolean) { if (big) return 8; return 1 }',
    'node_modules/library/package.json':
      '{ "name": "library", "type": "module", "dependencies": { "@trivet/kinds": "*" } }',
    'node_modules/library/index.js':
      'import{configMap as t}from"@trivet/kinds";const m=Math.max;export const cache=(e,n)=>{t("c",{data:{m:m(n,2)+"Gi"}}),!1!==e&&t("d",{})}',
  });
  expect((await emitFile(main, { fallback: root })).spec.resources).toMatchObject([
    { id: 'c', template: { data: { m: '${schema.spec.big ? "8" : "2"}Gi' } } },
    { id: 'd', includeWhen: [expect.stringContaining('schema.spec.big')] },
  ]);
});

it('compiles an imported kind that is first used in a loop over the spec', async () => {
  const main = project({
    'main.ts': `import { compose } from '@trivet/core'; import { z } from 'zod';
      import { backup } from ${JSON.stringify(`${root}/apps/examples/src/generated/index.ts`)};
      export default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({ claims: z.array(z.string()) }) }, ({ claims }) => {
        for (const claimName of claims) backup(claimName, { spec: { claimName, schedule: '@daily' } });
      });`,
  });
  const [{ forEach, template }] = (await emitFile(main, { fallback: root })).spec.resources;
  expect([forEach, template.spec.claimName]).toEqual([[{ claim: '${schema.spec.claims}' }], '${claim}']);
});

describe('code that was not lifted', () => {
  it.each(Object.entries(compiles))('%s is compiled alike or refused, never frozen', (name, body) => {
    let resources = [];
    try {
      resources = toRgd(unlifted(body)).spec.resources;
    } catch (error) {
      expect(error.name).toBe('TrivetError');
      return;
    }
    expect(resources).toEqual(resourcesOf(name));
  });

  it('is refused when it compares the spec with a constant of its own', () => {
    expect(() => toRgd(unlifted('put("a", spec.name === "special" ? 1 : 2)'))).toThrow('"name":"special"');
  });

  it('compiles with when, each, orElse and derive', () => {
    const body =
      'when(spec.on, () => each("x", spec.xs, (x) => put("a", derive([x, orElse(spec.host, "h")], ([x, host]) => (x.length > 1 ? x : host)))))';
    expect(toRgd(unlifted(body)).spec.resources).toMatchObject([
      {
        includeWhen: ['${schema.spec.on}'],
        template: { data: { v: '${size(x) > 1 ? x : schema.spec.?host.orValue("h")}' } },
      },
    ]);
  });
});
