// A composition as data, its source, and the edits that people make to one.

/** `fields` are the spec's, by the role that they play in the body. */
export const firstVersion = () => ({
  version: 'v1alpha1',
  formerVersions: [],
  formerFields: {},
  fields: {
    cidr: { name: 'cidrBlock', schema: "z.string().default('10.0.0.0/16')" },
    size: { name: 'size', schema: 'z.number().int().min(0).max(9).default(1)' },
    tier: { name: 'tier', schema: "z.enum(['free', 'paid']).default('free')" },
    zones: { name: 'zones', schema: "z.array(z.string()).default(['a'])" },
    note: { name: 'note', schema: 'z.string().optional()' },
    password: { name: 'password', schema: "z.string().default('first-password')" },
  },
  throwsIfPaid: false,
  service: { id: 'svc', port: 80 },
  resources: [
    { id: 'vpc', shape: 'settings', word: 'one', keys: ['cidr', 'note'] },
    { id: 'subnet', shape: 'settings', word: 'one', keys: ['size'], perZone: true },
    { id: 'login', shape: 'secret', word: 'one', keys: [] },
    { id: 'web', shape: 'deployment', word: 'one', keys: ['tier'], pinned: 'first' },
    { id: 'access', shape: 'policy', word: 'one', keys: [], onlyIfPaid: true },
  ],
});

export const SPECS = {
  plain: {},
  big: { cidrBlock: '10.1.0.0/16', size: 7, zones: ['a', 'b'], password: 'big-password' },
  paid: { tier: 'paid', note: 'hello', zones: [] },
};

const SHAPES = {
  settings: ({ word }, values, metadata) => ['configMap', `{ ${metadata} data: { word: '${word}', ${values} } }`],
  secret: ({ word }, _values, metadata, password) => [
    'secret',
    `{ ${metadata} stringData: { password: ${password}, word: 'sealed-${word}' } }`,
  ],
  // These two have what the server stores in another form than it was sent in.
  deployment: ({ word, pinned, keys }, values, metadata) => [
    'deployment',
    `{ ${metadata} spec: {
      replicas: 0,
      selector: { matchLabels: { app: self.name, pinned: '${pinned}' } },
      template: {
        metadata: { labels: { app: self.name, pinned: '${pinned}' }, annotations: { word: '${word}', ${values} } },
        spec: { containers: [{ name: 'web', image: 'web:${word}', stdin: false,
          resources: { requests: { cpu: '0.5', memory: '${1024 * (keys.length + 1)}Mi' } },
          env: [
            { name: 'EMPTY', value: '' },
            { name: 'ADDRESS', value: svc.spec.clusterIP },
            { name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
          ] }] },
      } } }`,
  ],
  policy: ({ word, keys }, _values, metadata) => [
    'networkPolicy',
    `{ ${metadata} spec: { podSelector: { matchLabels: { word: '${word}' } },
      ingress: [{ ports: [{ port: 80${keys.length > 0 ? ', endPort: 90' : ''} }] }] } }`,
  ],
};

function statementOf(resource, fields) {
  const { id, name, shape, keys, perZone, onlyIfPaid } = resource;
  const read = (role) => (fields[role] ? `spec.${fields[role].name}` : "'constant'");
  const values = keys.map(
    (role) => `${role}: \`\${${read(role)}${role === 'note' && fields.note ? " ?? 'none'" : ''}}\``,
  );
  const metadata = name ? `metadata: { name: \`\${self.name}-${name}\` },` : '';
  const [factory, manifest] = SHAPES[shape](resource, values.join(', '), metadata, read('password'));
  if (perZone) return `for (const zone of ${read('zones')}) ${factory}(\`${id}-\${zone}\`, ${manifest});`;
  const call = `${factory}('${id}', ${manifest});`;
  return onlyIfPaid ? `if (${read('tier')} === 'paid') ${call}` : call;
}

/** The status tells which round's code has run. */
export function sourceOf(model, group, round) {
  const { version, formerVersions, formerFields, fields, service, resources, throwsIfPaid } = model;
  const schemas = Object.values(fields).map(({ name, schema }) => `${name}: ${schema}`);
  return `import { compose } from '@trivet/core';
import { configMap, deployment, networkPolicy, secret, service } from '@trivet/kinds';
import { z } from 'zod';

export default compose(
  { apiVersion: '${group}/${version}', kind: 'Network', spec: z.object({ ${schemas.join(', ')} }),
    formerFields: ${JSON.stringify(formerFields)}, formerVersions: ${JSON.stringify(formerVersions)} },
  (spec, self) => {
    ${throwsIfPaid ? `if (spec.${fields.tier.name} === 'paid') throw new Error('The paid tier has ended.');` : ''}
    const svc = service('${service.id}', { spec: { ports: [{ port: ${service.port} }] } });
    ${resources.map((resource) => statementOf(resource, fields)).join('\n    ')}
    return { round: 'round-${round}' };
  },
);
`;
}

const anyField = (model, { pick }) => pick(Object.values(model.fields));
const anyResource = (model, { pick }) => pick(model.resources);

/** Each changes a model in place. `mark` is a word that no earlier edit has used. */
const HARMLESS = {
  'change a value': (model, random, mark) => Object.assign(anyResource(model, random), { word: mark }),
  'add a key': (model, random) => {
    const resource = anyResource(model, random);
    resource.keys = [...new Set([...resource.keys, random.pick(['cidr', 'size', 'tier', 'note'])])];
  },
  'drop a key': (model, random) => anyResource(model, random).keys.pop(),
  'add a resource': (model, { pick }, mark) =>
    model.resources.push({ id: mark, shape: pick(Object.keys(SHAPES)), word: mark, keys: ['cidr'], pinned: 'first' }),
  'drop a resource': ({ resources }, { below }) => resources.length > 2 && resources.splice(below(resources.length), 1),
  'rename an id': (model, random, mark) => Object.assign(anyResource(model, random), { id: mark }),
  'rename an id, and keep the name': (model, random, mark) => {
    const resource = anyResource(model, random);
    if (!resource.perZone) Object.assign(resource, { name: resource.name ?? resource.id, id: mark });
  },
  'turn a condition on or off': (model, random) => {
    const resource = anyResource(model, random);
    resource.onlyIfPaid = !resource.onlyIfPaid;
  },
  'rename what others read': (model, _, mark) => Object.assign(model.service, { id: mark }),
  'change what others read': (model) => model.service.port++,
  'change a default': ({ fields }, _, mark) => Object.assign(fields.cidr, { schema: `z.string().default('${mark}')` }),
  'add a field with a default': (model, random, mark) => {
    model.fields[mark] = { name: mark, schema: `z.string().default('value-${mark}')` };
    anyResource(model, random).keys.push(mark);
  },
  'rename a field with formerFields': (model, random, mark) => {
    const field = anyField(model, random);
    const name = `${mark}${field.name}`;
    model.formerFields[name] = [field.name, ...(model.formerFields[field.name] ?? [])];
    delete model.formerFields[field.name];
    field.name = name;
  },
  'change the version with formerVersions': (model, _random, _mark, backend) => {
    if (backend === 'kro') return;
    model.formerVersions.push(model.version);
    model.version = `v${model.formerVersions.length}`;
  },
};

const RISKY = {
  'rename a field': (model, random, mark) => {
    const field = anyField(model, random);
    delete model.formerFields[field.name];
    field.name = `${mark}${field.name}`;
  },
  'drop a field': ({ fields, formerFields }) => {
    delete formerFields[fields.note?.name];
    delete fields.note;
  },
  'tighten a bound': ({ fields }, { pick }) =>
    Object.assign(fields.size, { schema: `z.number().int().min(0).max(${pick([5, 8])}).default(1)` }),
  'require a field': ({ fields }) => fields.note && Object.assign(fields.note, { schema: 'z.string()' }),
  'throw for some': (model) => Object.assign(model, { throwsIfPaid: true }),
  'change a selector': ({ resources }, _, mark) => {
    for (const resource of resources) resource.pinned = mark;
  },
};

/** Makes a few edits, and gives their titles. The last round of a sequence has a risky one too. */
export function edit(model, random, { round, isLast, backend }) {
  const titles = Array.from({ length: 1 + random.below(3) }, () => random.pick(Object.keys(HARMLESS)));
  if (isLast) titles.push(random.pick(Object.keys(RISKY)));
  for (const [index, title] of titles.entries()) {
    (HARMLESS[title] ?? RISKY[title])(model, random, `r${round}e${index}`, backend);
  }
  return titles;
}
