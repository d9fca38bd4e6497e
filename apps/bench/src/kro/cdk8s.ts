// The objects of fleet.ts, from cdk8s: node cdk8s.js COUNT.
import { ApiObject, App, Chart } from 'cdk8s';
import { bodies } from './bodies.js';

const app = new App();
const chart = new Chart(app, 'fleet', { namespace: 'default' });

function add(apiVersion: string, kind: string, id: string, body: object): void {
  new ApiObject(chart, id, { apiVersion, kind, metadata: { name: `fleet-${id}` }, ...body });
}

for (let index = 0; index < Number(process.argv[2]) / 2; index++) {
  const body = bodies(`app${index}`, 'shop:1', 1);
  add('apps/v1', 'Deployment', `web${index}`, body.deployment);
  add('v1', 'Service', `svc${index}`, body.service);
}
console.log(app.synthYaml());
