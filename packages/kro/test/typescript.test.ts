import { describe, expect, it } from 'vitest';
import { constructs } from '../../../test/constructs.js';
import { lineOf, moduleOf, unlifted } from '../../../test/idiom-module.js';
import { compiles, harmless, refused } from '../../../test/idioms.mjs';
import { load, project, root } from '../../../test/project.js';
import { emitFile, toRgd } from '../src/index.js';

const untraceable = {
  fraction: 'put("a", String(spec.n / 2))',
  absentOperand: 'put("a", spec.host?.length + 1)',
  throwsWhenAbsent: 'put("a", spec.host.length)',
  listsCompared: 'put("a", spec.xs === spec.workers)',
  loosely: 'put("a", spec.n == spec.name)',
  bits: 'put("a", spec.n | 1)',
  unknownCall: 'put("a", spec.name.padStart(3))',
  replacementPattern: 'put("a", spec.name.replace("a", "$&$&"))',
  lookAround: 'put("a", /a(?=b)/.test(spec.name))',
  loopLeftEarly: 'for (const x of spec.xs) { if (x === "a") break; put(`a-${x}`, x) }',
  loopWithState: 'const all = []; for (const x of spec.xs) if (!all.includes(x)) all.push(x); put("a", all)',
  keysWithState: 'const all = {}; for (const x of spec.xs) all[x] = `${all.a}`; configMap("a", { data: all })',
  computedKeysCounted: 'put("a", Object.keys({ [spec.name]: 1, other: 2 }).length)',
  throwInDerive:
    'put("a", 1); if (spec.on) put("b", derive(svc.spec.type, (type) => { if (type === "X") throw new Error("no"); return type }))',
  thrownAtTheSymbolicSpec: 'put("a", 1); if (spec.on) put("b", structuredClone({ name: spec.name }).name)',
  damagedToken: 'put("a", JSON.stringify({ a: `${spec.name}` }))',
  nameByPosition: 'spec.xs.forEach((x, i) => put(`a-${i}`, x))',
  specChanged: 'spec.labels.a = "b"; put("a", 1)',
  twoKindsOneId: 'if (spec.on) configMap("a", {}); else secret("a", {})',
  throwOnTwoFields: 'put("a", 1); if (spec.on && !spec.host) throw new Error("host is needed")',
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
  hashed: 'put("a", process.getBuiltinModule("crypto").createHash("md5").update(`${spec.name}`).digest("hex"))',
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
  tooManyIfs: range(14)
    .map((n) => `if (spec.labels.on${n}) put("a${n}", 1);`)
    .join('\n'),
};

const bodies = { ...compiles, ...harmless, ...constructs, ...refused, ...untraceable, ...others };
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
  const line = ['duplicateId', 'hashed', 'damagedToken', 'loopWithState', 'keysWithState'].includes(name)
    ? expect.any(Number)
    : lineOf(bodies, name);
  expect(() => toRgd(lifted[name])).toThrow(
    expect.objectContaining({ source: { file, line }, fix: expect.any(String) }),
  );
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

  it('are refused past the limit, naming the lines and the rewrite', () => {
    const first = lineOf(bodies, 'tooManyIfs');
    expect(() => toRgd(lifted.tooManyIfs)).toThrow(
      new RegExp(`2048 paths.*bodies.ts:${first}\\n.*bodies.ts:${first + 13}\\n.*when\\(`, 's'),
    );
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
    { id: 'c', template: { data: { m: '${schema.spec.big ? "8Gi" : "2Gi"}' } } },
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
