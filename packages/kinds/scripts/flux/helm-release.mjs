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
  metadata,
  named,
  oneOf,
  optional,
  overlays,
  reference,
  text,
  texts,
  time,
  timeout,
} from './shared.mjs';

const action = { ...all(flag, 'disableHooks disableWait'), timeout };
const serverSideApply = oneOf('enabled', 'disabled', 'auto');
const remediation = { ...all(flag, 'ignoreTestFailures remediateLastFailure'), retries: count };
const release = {
  ...action,
  ...all(flag, 'disableOpenAPIValidation disableSchemaValidation disableTakeOwnership disableWaitForJobs'),
  crds: oneOf('Skip', 'Create', 'CreateReplace'),
  strategy: fields({ name: oneOf('RemediateOnFailure', 'RetryOnFailure') }, { retryInterval: text }),
};

const chart = fields(
  {
    chart: text.describe('Its name, or its path in a Git repository.'),
    sourceRef: reference('HelmRepository', 'GitRepository', 'Bucket'),
  },
  {
    ignoreMissingValuesFiles: flag,
    interval,
    reconcileStrategy: oneOf('ChartVersion', 'Revision'),
    valuesFiles: texts,
    verify: optional({ provider: oneOf('cosign', 'notation'), secretRef: named }),
    version: text.describe('A version or a semver range.'),
  },
);

export const helmRelease = crd({
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  plural: 'helmreleases',
  description: 'A chart that Flux installs with Helm itself, so hooks, `lookup` and Pending values all work.',
  spec: fields(
    { interval },
    {
      ...applying,
      chart: fields({ spec: chart }, { metadata }).describe('Give this or `chartRef`.'),
      chartRef: reference('OCIRepository', 'HelmChart', 'ExternalArtifact').describe('Give this or `chart`.'),
      driftDetection: optional({ ignore: ignoreRules, mode: oneOf('enabled', 'warn', 'disabled') }),
      install: optional({
        ...release,
        ...all(flag, 'createNamespace replace serverSideApply skipCRDs'),
        remediation: optional(remediation),
      }),
      maxHistory: count,
      persistentClient: flag,
      postRenderStrategy: oneOf('nohooks', 'combined', 'separate'),
      postRenderers: list({}, { kustomize: optional(overlays) }),
      releaseName: text,
      rollback: optional({
        ...action,
        ...all(flag, 'cleanupOnFail disableWaitForJobs force recreate'),
        serverSideApply,
      }),
      storageNamespace: text,
      test: optional({
        ...all(flag, 'enable ignoreFailures'),
        filters: list({ name: text }, { exclude: flag }),
        timeout,
      }),
      uninstall: optional({
        ...action,
        deletionPropagation: oneOf('background', 'foreground', 'orphan'),
        keepHistory: flag,
      }),
      upgrade: optional({
        ...release,
        ...all(flag, 'cleanupOnFail force preserveValues'),
        chartNameChangeStrategy: oneOf('InPlaceUpdate', 'Reinstall'),
        remediation: optional({ ...remediation, strategy: oneOf('rollback', 'uninstall') }),
        serverSideApply,
      }),
      values: z.unknown().describe("The chart's values."),
      valuesFrom: list(
        { kind: oneOf('Secret', 'ConfigMap'), name: text },
        { ...all(flag, 'literal optional'), ...all(text, 'targetPath valuesKey') },
      ).describe('Further values, which is where secrets belong.'),
      waitStrategy: fields({ name: oneOf('poller', 'legacy') }),
    },
  ),
  status: {
    ...all(count, 'failures installFailures lastAttemptedGeneration lastReleaseRevision upgradeFailures'),
    ...all(text, 'helmChart lastAttemptedConfigDigest lastAttemptedReleaseActionDuration lastAttemptedRevision'),
    ...all(text, 'lastAttemptedRevisionDigest lastAttemptedValuesChecksum lastHandledForceAt lastHandledResetAt'),
    ...all(text, 'observedCommonMetadataDigest observedPostRenderersDigest storageNamespace'),
    history: list(
      {
        ...all(text, 'chartName chartVersion configDigest digest name namespace status'),
        ...all(time, 'firstDeployed lastDeployed'),
        version: count,
      },
      {
        ...all(text, 'action apiVersion appVersion ociDigest'),
        deleted: time,
        testHooks: z.record(text, optional({ ...all(time, 'lastCompleted lastStarted'), phase: text })),
      },
    ),
    inventory,
    lastAttemptedReleaseAction: oneOf('install', 'upgrade'),
  },
});
