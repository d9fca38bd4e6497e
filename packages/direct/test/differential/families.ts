// The manifests and foreign edits from which sequences are drawn. A family's `knobs` list the values of each field that
// varies, and `build` makes the manifests from one value of each. The last manifest is the one that gets edited.
import { widgetDefinition } from '../support.js';
import { object } from '../writing.js';

const absent = undefined;
const GROUP = 'differential.trivet.dev';

/** A strategic merge patch, a JSON patch if it is a list, or with `type` any other. */
const byHand = (patch, more = {}) => ({ patch, manager: 'kubectl-edit', ...more });
const byController = (patch, more = {}) => ({ patch, manager: 'operator', ...more });
const setting = (path, value) => [{ op: 'add', path, value }];

export const COMMON = {
  knobs: {
    labels: [absent, null, {}, { team: 'a' }, { team: 'b', tier: 'web' }, { team: null }],
    annotations: [absent, null, { note: 'a' }, { note: '' }, { 'a.b/c': 'd', note: null }],
  },
  edits: [
    byHand({ metadata: { labels: { team: 'theirs' } } }, { type: 'merge' }),
    byController({ metadata: { annotations: { note: 'filled', seen: 'yes' } } }, { type: 'merge' }),
  ],
};

const POD_KNOBS = {
  image: ['web:1', 'web:2'],
  args: [absent, null, [], ['a'], ['b', 'a']],
  env: [
    absent,
    null,
    [{ name: 'A', value: '1' }],
    [
      { name: 'B', value: '' },
      { name: 'A', value: null },
    ],
    [{ name: 'A', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
  ],
  ports: [
    absent,
    [{ name: 'http', containerPort: 80 }],
    [{ name: 'http', containerPort: 8080, protocol: 'TCP' }],
    [
      { name: 'dns', containerPort: 53, protocol: 'UDP' },
      { name: 'http', containerPort: 80, hostPort: null },
    ],
  ],
  resources: [
    absent,
    null,
    {},
    { requests: { cpu: 0.5 } },
    { requests: { cpu: '2', memory: null }, limits: { memory: '1024Mi' } },
  ],
  livenessProbe: [
    absent,
    null,
    { httpGet: { port: 80 } },
    { tcpSocket: { port: 80 }, periodSeconds: 5 },
    { exec: { command: ['true'] } },
  ],
  volume: [
    absent,
    { emptyDir: {} },
    { emptyDir: null },
    { configMap: { name: 'any', optional: true } },
    { secret: { secretName: 'any', optional: true } },
  ],
  sidecar: [false, true],
  serviceAccountName: [absent, null, '', 'default'],
  securityContext: [absent, null, {}, { runAsUser: 1000 }],
  nodeSelector: [absent, null, {}, { 'kubernetes.io/os': 'linux' }],
};

function template(name, knobs, more = {}) {
  const { image, args, env, ports, resources, livenessProbe, volume, sidecar } = knobs;
  const { serviceAccountName, securityContext, nodeSelector } = knobs;
  const volumeMounts = volume && [{ name: 'files', mountPath: '/files' }];
  const main = { name: 'main', image, args, env, ports, resources, livenessProbe, volumeMounts };
  const containers = sidecar ? [main, { name: 'side', image: 'side:1' }] : [main];
  const volumes = volume && [{ name: 'files', ...volume }];
  return {
    metadata: { labels: { app: name }, creationTimestamp: null },
    spec: { containers, volumes, serviceAccountName, securityContext, nodeSelector, ...more },
  };
}

function podEdits(pod = '/spec/template/spec') {
  const main = `${pod}/containers/0`;
  return [
    byHand(setting(`${main}/image`, 'web:theirs')),
    byHand(setting(`${main}/ports`, [{ name: 'http', containerPort: 9090 }])),
    byHand(setting(`${main}/livenessProbe`, { grpc: { port: 9 } })),
    byHand(setting(`${main}/env`, [{ name: 'A', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } }])),
    byHand(setting(`${main}/resources`, { limits: { cpu: '1' } })),
    byHand(setting(`${main}/volumeMounts/-`, { name: 'files', mountPath: '/theirs' })),
    byHand(setting(`${pod}/volumes`, [{ name: 'files', hostPath: { path: '/tmp' } }])),
    byController(setting(`${pod}/containers/-`, { name: 'injected', image: 'mesh:1' })),
  ];
}

const SCALING = [
  byHand({ spec: { replicas: 0 } }, { manager: 'kubectl', subresource: 'scale', type: 'merge' }),
  byController({ spec: { replicas: 2 } }, { subresource: 'scale', type: 'merge' }),
];

const selecting = (name) => ({ matchLabels: { app: name } });
const claim = (more = {}) => ({ accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...more });
const rule = (...verbs) => ({ apiGroups: [''], resources: ['pods'], verbs });
const backend = (port) => ({ service: { name: 'web', port } });

const text = { type: 'string' };
const pair = {
  type: 'object',
  required: ['name'],
  properties: { name: text, value: text, weight: { type: 'integer', default: 1 } },
};
const widgetSpec = {
  type: 'object',
  properties: {
    mode: { ...text, default: 'fast' },
    token: text,
    maybe: { ...text, nullable: true },
    engine: { ...text, 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] },
    tags: { type: 'array', items: text },
    limits: { type: 'object', additionalProperties: text },
    peers: { type: 'array', items: pair, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] },
    source: {
      type: 'object',
      properties: { git: text, oci: text },
      'x-kubernetes-validations': [{ rule: '!(has(self.git) && has(self.oci))' }],
    },
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
};

export const WIDGETS = widgetDefinition(GROUP, {
  schema: { openAPIV3Schema: { type: 'object', properties: { spec: widgetSpec } } },
});

export const FAMILIES = {
  ConfigMap: {
    knobs: {
      data: [absent, null, {}, { a: '1' }, { a: '', b: '2' }, { a: null, b: '3' }],
      binaryData: [absent, null, { c: 'AA==' }],
      immutable: [absent, absent, null, false, true],
    },
    build: (name, knobs) => [object('ConfigMap', name, knobs)],
    edits: [
      byHand({ data: { a: 'theirs' } }),
      byController({ data: { a: 'filled', c: 'more' } }),
      byHand({ data: null }),
    ],
  },
  Secret: {
    knobs: {
      data: [absent, null, { a: btoa('one-secret') }, { a: '', b: btoa('two-secret') }, { a: null }],
      stringData: [absent, null, { c: 'third-secret' }, { c: null, d: '' }],
      type: [absent, null, 'Opaque', 'example.com/other'],
    },
    build: (name, knobs) => [object('Secret', name, knobs)],
    edits: [byHand({ data: { b: btoa('their-secret') } }), byController({ data: { a: btoa('made-secret') } })],
  },
  Service: {
    knobs: {
      type: [absent, null, 'ClusterIP', 'NodePort', 'LoadBalancer'],
      clusterIP: [absent, absent, null, '', 'None'],
      ports: [
        [{ port: 80 }],
        [{ name: 'http', port: 80, targetPort: 'http', nodePort: null }],
        [
          { name: 'http', port: 8080 },
          { name: 'dns', port: 53, protocol: 'UDP' },
        ],
        [
          { name: 'web', port: 80, targetPort: 81 },
          { name: 'http', port: 81 },
        ],
      ],
      selector: [absent, null, { app: 'a' }, { app: 'b', tier: 'web' }],
      sessionAffinity: [absent, null, 'None', 'ClientIP'],
    },
    build: (name, spec) => [object('Service', name, { spec })],
    edits: [
      byHand(setting('/spec/ports/0/port', 9090)),
      byHand(setting('/spec/ports/-', { name: 'debug', port: 9 })),
      byHand({ spec: { type: 'NodePort', externalTrafficPolicy: 'Local' } }),
      byHand({ spec: { sessionAffinity: 'ClientIP', selector: { app: 'theirs' } } }),
    ],
  },
  Deployment: {
    knobs: {
      ...POD_KNOBS,
      replicas: [absent, null, 0, 0, 1],
      strategy: [
        absent,
        null,
        {},
        { type: 'Recreate' },
        { type: 'Recreate', rollingUpdate: null },
        { rollingUpdate: { maxSurge: 2 } },
      ],
    },
    build: (name, { replicas, strategy, ...pod }) => [
      object('Deployment', name, {
        spec: { replicas, strategy, selector: selecting(name), template: template(name, pod) },
      }),
    ],
    edits: [...podEdits(), ...SCALING, byHand(setting('/spec/strategy', { type: 'Recreate' }))],
  },
  StatefulSet: {
    knobs: {
      ...POD_KNOBS,
      replicas: [absent, 0, 1],
      serviceName: ['one', 'two'],
      updateStrategy: [absent, null, { type: 'OnDelete' }, { type: 'RollingUpdate', rollingUpdate: { partition: 1 } }],
      whenDeleted: [absent, 'Retain', 'Delete', 'Delete'],
      storageClassName: [absent, null, 'standard'],
    },
    build(name, { replicas, serviceName, updateStrategy, whenDeleted, storageClassName, ...pod }) {
      const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claim({ storageClassName }) }];
      const storage = { volumeClaimTemplates, persistentVolumeClaimRetentionPolicy: whenDeleted && { whenDeleted } };
      const pods = { replicas, selector: selecting(name), template: template(name, pod) };
      return [object('StatefulSet', name, { spec: { serviceName, updateStrategy, ...storage, ...pods } })];
    },
    edits: [...podEdits(), ...SCALING],
  },
  DaemonSet: {
    knobs: {
      ...POD_KNOBS,
      updateStrategy: [absent, { type: 'OnDelete' }, { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }],
    },
    build: (name, { updateStrategy, ...pod }) => [
      object('DaemonSet', name, { spec: { updateStrategy, selector: selecting(name), template: template(name, pod) } }),
    ],
    edits: podEdits(),
  },
  Job: {
    knobs: {
      image: POD_KNOBS.image,
      resources: POD_KNOBS.resources,
      backoffLimit: [absent, null, 2],
      parallelism: [absent, null, 1, 2],
    },
    build: (name, { backoffLimit, parallelism, ...pod }) => [
      object('Job', name, {
        spec: { backoffLimit, parallelism, template: template(name, pod, { restartPolicy: 'Never' }) },
      }),
    ],
    edits: [byHand({ spec: { activeDeadlineSeconds: 9999 } })],
  },
  CronJob: {
    knobs: { ...POD_KNOBS, schedule: ['0 0 30 2 *', '5 0 30 2 *'], suspend: [absent, null, true, false] },
    build(name, { schedule, suspend, ...pod }) {
      const jobTemplate = { spec: { template: template(name, pod, { restartPolicy: 'Never' }) } };
      return [object('CronJob', name, { spec: { schedule, suspend, jobTemplate } })];
    },
    edits: [...podEdits('/spec/jobTemplate/spec/template/spec'), byHand({ spec: { suspend: true } })],
  },
  Pod: {
    knobs: { image: POD_KNOBS.image, args: POD_KNOBS.args, resources: [absent, null, {}], tolerations: [absent, null] },
    build: (name, { tolerations, ...pod }) => [
      object('ServiceAccount', name),
      object('Pod', name, { spec: template(name, { ...pod, serviceAccountName: name }, { tolerations }).spec }),
    ],
    edits: [byHand(setting('/spec/containers/0/image', 'web:theirs'))],
  },
  PersistentVolumeClaim: {
    knobs: {
      storageClassName: [absent, null, 'standard', 'growing', 'growing'],
      volumeName: [absent, null, ''],
      volumeMode: [absent, null, 'Filesystem'],
      storage: ['1Gi', '1024Mi', '2Gi'],
    },
    build: (name, { storage, ...more }) => [
      object('PersistentVolumeClaim', name, { spec: claim({ resources: { requests: { storage } }, ...more }) }),
    ],
    edits: [byHand({ spec: { resources: { requests: { storage: '3Gi' } } } })],
  },
  RoleBinding: {
    knobs: {
      rules: [absent, null, [], [rule('get')], [rule('get', 'list'), rule('delete')]],
      subjects: [absent, null, [{ kind: 'ServiceAccount', name: 'default' }], [{ kind: 'User', name: 'me' }]],
      role: ['a', 'a', 'b'],
    },
    build(name, { rules, subjects, role }) {
      const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: `${name}-${role}` };
      return [object('Role', roleRef.name, { rules }), object('RoleBinding', name, { roleRef, subjects })];
    },
    edits: [byHand({ subjects: [{ kind: 'Group', name: 'theirs' }] })],
  },
  Ingress: {
    knobs: {
      defaultBackend: [
        backend({ number: 80 }),
        backend({ name: 'http' }),
        { resource: { kind: 'Bucket', name: 'files' } },
      ],
      tls: [absent, null, [], [{ hosts: ['a.example'], secretName: null }]],
      ingressClassName: [absent, null, 'one'],
    },
    build: (name, spec) => [object('Ingress', name, { spec })],
    edits: [byHand(setting('/spec/defaultBackend', backend({ name: 'theirs' })))],
  },
  PodDisruptionBudget: {
    knobs: { bound: [{ minAvailable: 1 }, { maxUnavailable: '50%' }, { minAvailable: null, maxUnavailable: 1 }] },
    build: (name, { bound }) => [
      object('PodDisruptionBudget', name, { spec: { selector: selecting(name), ...bound } }),
    ],
    edits: [
      byHand({ spec: { minAvailable: null, maxUnavailable: 2 } }),
      byHand({ spec: { minAvailable: 2, maxUnavailable: null } }),
    ],
  },
  Widget: {
    knobs: {
      mode: [absent, null, 'slow'],
      token: [absent, null, '', 'ours'],
      maybe: [absent, null, 'so'],
      engine: [absent, 'a', 'a', 'b'],
      tags: [absent, null, [], ['a', 'b']],
      limits: [absent, null, {}, { a: '1' }, { a: null, 'b.c/d': '2' }],
      peers: [
        absent,
        null,
        [],
        [{ name: 'a', value: null }],
        [
          { name: 'b', weight: 2 },
          { name: 'a', value: 'x' },
        ],
      ],
      source: [absent, {}, { git: 'g' }, { oci: 'o' }, { git: null, oci: 'p' }],
      values: [absent, null, {}, { a: { b: 1 } }, { a: { b: null, c: [1] } }],
    },
    build: (name, spec) => [{ apiVersion: `${GROUP}/v1`, kind: 'Widget', metadata: { name }, spec }],
    edits: [
      byController({ spec: { token: 'filled' } }, { type: 'merge' }),
      byHand({ spec: { mode: 'theirs', tags: ['theirs'] } }, { type: 'merge' }),
      byHand(setting('/spec/source', { git: 'theirs' })),
      byController(setting('/spec/peers/-', { name: 'found' })),
    ],
  },
};
