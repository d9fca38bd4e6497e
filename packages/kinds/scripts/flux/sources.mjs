import { z } from 'zod';
import {
  all,
  count,
  crd,
  fields,
  flag,
  interval,
  list,
  named,
  oneOf,
  optional,
  suspend,
  text,
  textMap,
  texts,
  time,
  timeout,
} from './shared.mjs';

const apiVersion = 'source.toolkit.fluxcd.io/v1';
const artifact = fields(
  { lastUpdateTime: time, ...all(text, 'digest path revision url') },
  { metadata: textMap, size: count },
);
const fetching = { secretRef: named.describe('The Secret with the credentials.'), suspend, timeout };
const registry = {
  ...fetching,
  certSecretRef: named.describe('The Secret with TLS certificates.'),
  insecure: flag.describe('Allows a registry without TLS.'),
  provider: oneOf('generic', 'aws', 'azure', 'gcp'),
};
const content = {
  ignore: text.describe('Patterns of files to leave out.'),
  proxySecretRef: named,
  serviceAccountName: text,
};
const includes = list({ repository: named }, all(text, 'fromPath toPath'));
const layerSelector = optional({ mediaType: text, operation: oneOf('extract', 'copy') });

export const sources = [
  crd({
    apiVersion,
    kind: 'HelmRepository',
    plural: 'helmrepositories',
    description: 'Where Flux finds charts. With `type: "oci"` it gets no status, and is ready once it exists.',
    spec: fields(
      { url: text },
      {
        ...registry,
        accessFrom: fields({ namespaceSelectors: list({}, { matchLabels: textMap }) }),
        interval,
        passCredentials: flag,
        type: oneOf('default', 'oci'),
      },
    ),
    status: { artifact, url: text },
  }),
  crd({
    apiVersion,
    kind: 'OCIRepository',
    plural: 'ocirepositories',
    description: 'A chart or a set of manifests that Flux pulls from a registry.',
    spec: fields(
      { interval, url: text.describe('Starts with `oci://`, and has no tag.') },
      {
        ...registry,
        ...content,
        layerSelector,
        ref: optional(all(text, 'digest semver semverFilter tag')).describe('Which version to pull.'),
        verify: optional({
          matchOIDCIdentity: list(all(text, 'issuer subject')),
          provider: oneOf('cosign', 'notation'),
          ...all(named, 'secretRef trustedRootSecretRef'),
        }),
      },
    ),
    status: { artifact, observedLayerSelector: layerSelector, ...all(text, 'observedIgnore url') },
  }),
  crd({
    apiVersion,
    kind: 'GitRepository',
    plural: 'gitrepositories',
    description: 'A Git repository that Flux keeps a checkout of.',
    spec: fields(
      { interval, url: text },
      {
        ...fetching,
        ...content,
        include: includes,
        provider: oneOf('generic', 'aws', 'azure', 'github'),
        recurseSubmodules: flag,
        ref: optional(all(text, 'branch commit name semver tag')).describe('What to check out.'),
        sparseCheckout: texts,
        verify: fields({ secretRef: named }, { mode: oneOf('head', 'HEAD', 'Tag', 'TagAndHEAD') }),
      },
    ),
    status: {
      artifact,
      includedArtifacts: z.array(artifact),
      observedInclude: includes,
      observedRecurseSubmodules: flag,
      observedSparseCheckout: texts,
      ...all(text, 'observedIgnore sourceVerificationMode'),
    },
  }),
];
