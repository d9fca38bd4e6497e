import { render } from '@trivet/core';
import { toRgd } from '@trivet/kro';
import { describe, expect, it } from 'vitest';
import { randomSpec, seeded } from './expressions.js';
import { beyondKro, grammar } from './grammar.js';
import { dataByName, lineOf, moduleOf, plainly, tracedObjects, traceOf } from './idiom-module.js';
import { samples } from './idioms.mjs';
import { load, project } from './project.js';

const bodies = { ...grammar, ...beyondKro };
const file = project({ 'grammar.ts': moduleOf(bodies) });
const lifted = await load(file);
const random = seeded(3);
const specs = [...samples, ...Array.from({ length: 40 }, () => randomSpec(random)).filter(({ n }) => n >= 0)];
const live = { spec: { clusterIP: '10.0.0.7' } };

it.each(Object.keys(bodies))("%s gives plain JavaScript's answer with a real spec", (name) => {
  for (const spec of samples) {
    const { objects } = render(lifted[name], { name: 'app', spec, observed: { svc: live } });
    expect(dataByName(objects)).toEqual(plainly(bodies[name], spec, '10.0.0.7'));
  }
});

describe('on kro', () => {
  it.each(Object.keys(grammar))("%s is traced to plain JavaScript's answer, without the help of samples", (name) => {
    const traced = traceOf(lifted[name]);
    for (const spec of specs)
      expect(tracedObjects(traced, spec, live), JSON.stringify(spec)).toEqual(plainly(bodies[name], spec, '10.0.0.7'));
    expect(toRgd(lifted[name]).spec.resources).not.toEqual([]);
  });

  it.each(Object.keys(beyondKro))('%s is refused at its line, without the help of samples', (name) => {
    expect(() => traceOf(lifted[name])).toThrow(
      expect.objectContaining({ source: { file, line: lineOf(bodies, name) } }),
    );
  });
});

describe('a live value in ordinary code', async () => {
  const ip = '`${svc.spec.clusterIP}`';
  const late = {
    yaml: `put("a", YAML.stringify({ title: \`ip \${svc.spec.clusterIP} #1\` }))`,
    node: `put("a", process.getBuiltinModule("net").isIP(${ip}))`,
    merged: 'configMap("a", _.merge({ data: { k: "v" } }, { data: { v: svc.spec.clusterIP } }))',
    mapped: 'configMap("a", { data: _.mapValues({ v: svc.spec.clusterIP }, (value) => `${value}`) })',
    oneItem: 'put("a", ["a"].concat(svc.spec.clusterIP).join())',
  };
  const refused = {
    branch: `put("a", process.getBuiltinModule("net").isIP(${ip}) ? "A" : "CNAME")`,
    flatMap: 'put("a", [svc].flatMap((each) => each.spec.clusterIPs).join())',
    concat: 'put("a", ["a"].concat(svc.spec.clusterIPs).join())',
    filtered: 'configMap("a", { data: _.omitBy({ v: svc.spec.clusterIP }, (value) => value === "None") })',
    lookedAt: `configMap("a", { data: Object.fromEntries(_.uniq([${ip}, "10.0.0.7"]).map((value, i) => [\`k\${i}\`, value])) })`,
    constructorUnderWhen:
      'const args = []; class Flag { constructor(to) { to.push("x") } } when(svc.spec.clusterIP, () => { new Flag(args) }); put("a", args)',
  };
  const all = { ...late, ...refused };
  const source = project({ 'live.ts': `import YAML from 'yaml';${moduleOf(all)}` });
  const compositions = await load(source);
  const observed = { svc: { spec: { clusterIP: '10.0.0.7', clusterIPs: ['10.0.0.7'] } } };
  const dataOf = (name) =>
    dataByName(render(compositions[name], { name: 'app', spec: samples[0], observed }).objects)['app-a'];

  it.each([
    ['yaml', { v: 'title: "ip 10.0.0.7 #1"\n' }],
    ['node', { v: '4' }],
    ['merged', { k: 'v', v: '10.0.0.7' }],
    ['mapped', { v: '10.0.0.7' }],
    ['oneItem', { v: 'a,10.0.0.7' }],
  ])('is computed or checked once it is known: %s', (name, data) => {
    expect(dataOf(name)).toEqual(data);
  });

  it.each(Object.keys(refused))('is refused at its line: %s', (name) => {
    expect(() => dataOf(name)).toThrow(expect.objectContaining({ source: { file: source, line: lineOf(all, name) } }));
  });
});
