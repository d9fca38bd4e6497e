import { render } from '@trivet/core';
import { describe, expect, it } from 'vitest';
import { dataByName, lineOf, moduleOf, plainly, unlifted } from './idiom-module.js';
import { compiles, harmless, mayRefuse, refused, samples } from './idioms.mjs';
import { load, project } from './project.js';

const moreHarmless = {
  handleExists: 'if (svc && svc !== undefined) put("a", svc?.spec.clusterIP)',
  concatenated: 'let url = "http://" + svc.spec.clusterIP; url += "/"; put("a", url ?? "none")',
  defaultedParameter: 'const to = (host = "localhost") => put("a", host); to(svc.spec.clusterIP)',
  stored:
    'const hosts = new Map([["a", svc.spec.clusterIP]]); const all = []; all.push(hosts.get("a")); put("a", all.concat("b").map(String))',
};

const moreRefused = {
  negated: 'put("a", !svc.spec.clusterIP)',
  switched: 'switch (svc.spec.type) { case "NodePort": put("a", 1) }',
  tokenLength: 'put("a", `${svc.spec.clusterIP}`.length)',
  tokenCompared: 'put("a", `${svc.spec.clusterIP}` === "None")',
  lookedUp: 'put("a", SIZES[svc.spec.type])',
  included: 'put("a", ["NodePort"].includes(svc.spec.type))',
  filtered: 'put("a", [svc.spec.externalName].filter(Boolean).length)',
  added: 'put("a", svc.metadata.generation + 1)',
  destructuredDefault: 'const { externalName = "none" } = svc.spec; put("a", externalName)',
  swallowed: 'try { put("a", svc.metadata.generation * 2) } catch {}',
  readiness: 'if (isReady(svc)) put("a", 1)',
  effectUnderWhen: 'const args = []; when(svc.spec.clusterIP, () => { args.push("x") }); put("a", args)',
  buffered: 'put("a", Buffer.from(`${svc.spec.clusterIP}`).toString("base64"))',
};

const accepted = { ...compiles, ...mayRefuse, ...harmless, ...moreHarmless };
const bodies = { ...accepted, ...refused, ...moreRefused };
const file = project({ 'idioms.ts': moduleOf(bodies) });
const lifted = await load(file);

const observed = { svc: { spec: { clusterIP: '10.0.0.7' } } };
const rendered = (composition, spec) => dataByName(render(composition, { name: 'app', spec, observed }).objects);

describe('lifted code', () => {
  it.each(Object.keys(accepted))("%s gives plain JavaScript's answer", (name) => {
    for (const spec of samples) expect(rendered(lifted[name], spec)).toEqual(plainly(bodies[name], spec, '10.0.0.7'));
  });

  it.each(Object.keys({ ...refused, ...moreRefused }))('%s is refused with file and line', (name) => {
    const line = name === 'duplicateId' ? expect.any(Number) : lineOf(bodies, name);
    expect(() => rendered(lifted[name], samples[0])).toThrow(expect.objectContaining({ source: { file, line } }));
  });
});

describe('code that was not lifted', () => {
  // Only lifted code can wait with JSON.stringify.
  const names = Object.keys({ ...compiles, ...mayRefuse, ...harmless }).filter((name) => name !== 'jsonOfPending');

  it.each(names)("%s gives plain JavaScript's answer", (name) => {
    for (const spec of samples)
      expect(rendered(unlifted(bodies[name]), spec)).toEqual(plainly(bodies[name], spec, '10.0.0.7'));
  });

  // The documented gaps of a replay: both runs take the same way.
  const gaps = ['compareOnPending', 'conjunctionOfPendings'];

  it.each([
    ...Object.keys(refused).filter((name) => !gaps.includes(name)),
    'jsonOfPending',
    'negated',
    'readiness',
    'tokenLength',
    'buffered',
  ])('%s is refused', (name) => {
    expect(() => rendered(unlifted(bodies[name]), samples[0])).toThrow(
      expect.objectContaining({ name: 'TrivetError' }),
    );
  });
});
