import { z } from 'zod';
import {
  all,
  applying,
  count,
  crd,
  fields,
  flag,
  ignoreRules,
  interval,
  inventory,
  list,
  named,
  oneOf,
  optional,
  overlays,
  reference,
  text,
  textMap,
  texts,
  time,
} from './shared.mjs';

export const kustomization = crd({
  apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
  kind: 'Kustomization',
  plural: 'kustomizations',
  description: 'A folder of a source that Flux builds with Kustomize and applies.',
  spec: fields(
    {
      interval,
      prune: flag.describe('Whether to delete objects that leave the source.'),
      sourceRef: reference('OCIRepository', 'GitRepository', 'Bucket', 'ExternalArtifact'),
    },
    {
      ...applying,
      ...overlays,
      ...all(flag, 'force ignoreMissingComponents'),
      ...all(text, 'namePrefix nameSuffix retryInterval'),
      buildMetadata: z.array(oneOf('originAnnotations', 'transformerAnnotations')),
      components: texts,
      decryption: fields({ provider: oneOf('sops') }, { secretRef: named, serviceAccountName: text }),
      deletionPolicy: oneOf('MirrorPrune', 'Delete', 'WaitForTermination', 'Orphan'),
      healthChecks: list(all(text, 'kind name'), all(text, 'apiVersion namespace')),
      ignore: ignoreRules,
      path: text.describe('The folder within the source.'),
      postBuild: optional({
        substitute: textMap,
        substituteFrom: list({ kind: oneOf('Secret', 'ConfigMap'), name: text }, { optional: flag }),
        substituteStrategy: oneOf('WithVariables', 'Always'),
      }),
      wait: flag.describe('Be ready only once all that was applied is.'),
    },
  ),
  status: {
    ...all(text, 'lastAppliedOriginRevision lastAppliedRevision lastAttemptedRevision'),
    history: list(
      {
        ...all(text, 'digest lastReconciledDuration lastReconciledStatus'),
        ...all(time, 'firstReconciled lastReconciled'),
        totalReconciliations: count,
      },
      { metadata: textMap },
    ),
    inventory,
  },
});
