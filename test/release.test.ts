import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { metadataOf, render, TrivetError } from '@trivet/core';
import { trace } from '@trivet/core/backend';
import { runPipeline, toComposite } from '@trivet/crossplane';
import { toRgd } from '@trivet/kro';
import { beforeAll, describe, expect, test } from 'vitest';
import { load, project, root } from './project.js';
import { buildRelease, hasRelease, releasedFiles } from './release.js';

describe.skipIf(!hasRelease)("the release's own programs (skipped without git's history)", () => {
  test.each(['cli', 'conformance', 'examples'])("%s type-checks against today's packages", (name) => {
    const folder = releasedFiles();
    symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
    symlinkSync(join(root, 'apps', name, 'node_modules'), join(folder, 'apps', name, 'node_modules'));
    const options = { cwd: join(folder, 'apps', name), encoding: 'utf8' };
    const { stdout, status } = spawnSync(join(root, 'node_modules/.bin/tsc'), ['--noEmit'], options);
    expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
  });
});

const LIBRARY = `
import { cel } from '@trivet/cel';
import { compose, derive, each, isReady, orElse, secretValue, uniqueName, when } from '@trivet/core';
import { configMap, secret, serviceFor, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';

const spec = z.object({ image: z.string(), zones: z.array(z.string()).default([]), debug: z.boolean().default(false) });

export default compose({ apiVersion: 'example.com/v1', kind: 'Web', spec }, ({ image, zones, debug }) => {
  const web = simpleDeployment('web', { image, ports: { http: 8080 } });
  const svc = serviceFor('svc', web);
  const login = secret.external('login', { name: 'login' });
  secret('url', { stringData: { url: \`http://\${secretValue(login, 'user')}@\${svc.spec.clusterIP}\` } });
  each('zones', zones, (zone) => configMap('zone', { metadata: { name: uniqueName(image, zone) }, data: { zone } }));
  when(debug, () => configMap('debug', { data: { size: cel\`string(size(\${image}))\` } }));
  const host = derive(svc.spec.clusterIP, (ip) => ip + ':80');
  return { host, ready: isReady(web), replicas: orElse(web.status.replicas, 0) };
});

export { compose };

export const Broken = compose({ apiVersion: 'example.com/v1', kind: 'Broken', spec }, () => {
  configMap('text', { dat: {} });
});
`;

const programUsing = (library) => `
import { compose, declared, edit, metadataKey } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import Web from ${JSON.stringify(library)};

const TEAM = metadataKey('test/team');

export default compose({ ...Web.definition, kind: 'Shop' }, (spec) => {
  const { host } = Web('front', spec);
  for (const handle of declared()) {
    TEAM.set(handle, 'web');
    edit(handle, (draft) => { draft.metadata.labels.team = TEAM.get(handle); });
  }
  configMap('clients', { data: { host } });
});
`;

const instance = { name: 'shop', namespace: 'ns', spec: { image: 'web', zones: ['a', 'b'], debug: true } };

/** Enough of a cluster for every value to be known. */
function settled(renderWith, composition) {
  const login = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'login', namespace: 'ns' },
    data: { user: 'bWU=' },
  };
  const live = renderWith(composition, instance).objects.map((object) =>
    object.kind === 'Service' ? { ...object, spec: { ...object.spec, clusterIP: '10.0.0.1' } } : object,
  );
  const { objects, status, blocked } = renderWith(composition, { ...instance, observed: [login, ...live] });
  return { objects, status, blocked };
}

const BACK_ENDS = {
  render: (composition) => settled(render, composition),
  kro: (composition) => toRgd(composition),
  crossplane: (composition) =>
    runPipeline(composition, { observed: { composite: { resource: toComposite(composition, instance) } } }),
  metadata: (composition) =>
    [...trace(composition, instance).declarations.values()].map((each) => {
      const { id, kind, dependencies, keep } = metadataOf(each);
      return { id, kind, dependencies, keep };
    }),
};

describe.skipIf(!hasRelease)("the released core beside today's (skipped without git's history)", () => {
  const released = {};
  const today = {};

  beforeAll(async () => {
    const folder = buildRelease(['tracking', 'graph', 'core', 'kinds', 'cel']);
    released.core = await import(join(folder, 'packages/core/dist/index.js'));
    for (const [version, file] of [
      [released, project({ 'library.ts': LIBRARY }, folder)],
      [today, project({ 'library.ts': LIBRARY })],
    ]) {
      version.library = await load(file);
      version.program = await load(project({ 'program.ts': programUsing(file) }));
    }
  });

  test('the two are different copies, and every value is known', () => {
    expect(released.library.compose).toBe(released.core.compose);
    expect(today.library.compose).not.toBe(released.core.compose);
    expect(settled(render, released.library.default)).toMatchObject({ blocked: [], status: { host: '10.0.0.1:80' } });
  });

  describe.each(Object.entries(BACK_ENDS))('%s', (_, run) => {
    test('gives the same for a composition on the released core', () => {
      expect(run(released.library.default)).toEqual(run(today.library.default));
    });

    test("gives the same when today's core nests, edits and marks that composition", () => {
      expect(run(released.program.default)).toEqual(run(today.program.default));
    });
  });

  test("the released render runs a composition on today's core", () => {
    expect(settled(released.core.render, today.library.default)).toEqual(settled(render, today.library.default));
  });

  test("an error of either is an instance of the other's class", () => {
    expect(() => render(released.library.Broken, instance)).toThrow(released.core.TrivetError);
    expect(() => released.core.render(today.library.Broken, instance)).toThrow(TrivetError);
  });
});
