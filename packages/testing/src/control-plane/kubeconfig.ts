import { writeFileSync } from 'node:fs';

/** All that it takes to talk to the control plane as one user. */
export interface Access {
  /** The API server's URL. */
  readonly server: string;
  /** The PEM certificates that verify the server. */
  readonly ca: string;
  readonly token: string;
  /** The path of a kubeconfig file that holds the three above. */
  readonly kubeconfig: string;
}

export function writeKubeconfig(access: Access): Access {
  const name = 'trivet-local';
  const cluster = { server: access.server, 'certificate-authority-data': Buffer.from(access.ca).toString('base64') };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    clusters: [{ name, cluster }],
    users: [{ name, user: { token: access.token } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
  };
  writeFileSync(access.kubeconfig, `${JSON.stringify(config, null, 2)}\n`, { mode: 0o600 });
  return access;
}
