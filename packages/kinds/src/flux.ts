export type { HelmRelease, HelmReleaseSpec } from './generated/flux/helm.toolkit.fluxcd.io/helmRelease.js';
export * from './generated/flux/index.js';
export type { Kustomization, KustomizationSpec } from './generated/flux/kustomize.toolkit.fluxcd.io/kustomization.js';
export type { GitRepository, GitRepositorySpec } from './generated/flux/source.toolkit.fluxcd.io/gitRepository.js';
export type { HelmRepository, HelmRepositorySpec } from './generated/flux/source.toolkit.fluxcd.io/helmRepository.js';
export type { OCIRepository, OCIRepositorySpec } from './generated/flux/source.toolkit.fluxcd.io/ociRepository.js';
