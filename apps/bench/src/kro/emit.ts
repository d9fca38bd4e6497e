// One emit in a process of its own: node emit.js trivet|cdk8s COUNT. Prints the YAML, and on stderr the milliseconds.
import { fileURLToPath } from 'node:url';
import { bodies } from './bodies.js';

const [tool, count] = [process.argv[2], Number(process.argv[3])];

async function trivet(): Promise<() => string> {
  const [{ loadModule }, { toRgd }, { toYaml }] = await Promise.all([
    import('@trivet/compiler'),
    import('@trivet/kro'),
    import('@trivet/manifests/yaml'),
  ]);
  const { fleet } = (await loadModule(
    fileURLToPath(new URL('../../src/kro/fleet.ts', import.meta.url)),
  )) as typeof import('./fleet.js');
  return () => toYaml(toRgd(fleet(count)));
}

async function cdk8s(): Promise<() => string> {
  const { ApiObject, App, Chart } = await import('cdk8s');
  return () => {
    const app = new App();
    const chart = new Chart(app, 'fleet', { namespace: 'default' });
    const add = (apiVersion: string, kind: string, id: string, body: object): unknown =>
      new ApiObject(chart, id, { apiVersion, kind, metadata: { name: `fleet-${id}` }, ...body });
    for (let index = 0; index < count / 2; index++) {
      const body = bodies(`app${index}`, 'shop:1', 1);
      add('apps/v1', 'Deployment', `web${index}`, body.deployment);
      add('v1', 'Service', `svc${index}`, body.service);
    }
    return app.synthYaml();
  };
}

const emit = await (tool === 'trivet' ? trivet() : cdk8s());
const started = performance.now();
const yaml = emit();
console.error(performance.now() - started);
console.log(yaml);
