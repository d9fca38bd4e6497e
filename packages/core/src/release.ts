// What a Helm chart needs besides its objects. `@trivet/manifests` declares it, and the direct back end carries it out.
import type { Declaration, Manifest } from './model.js';

export type HookEvent = `${'pre' | 'post'}-${'install' | 'upgrade' | 'rollback' | 'delete'}`;

export interface Hook {
  readonly id: string;
  readonly events: readonly HookEvent[];
  /** Of `before-hook-creation`, `hook-succeeded` and `hook-failed`. */
  readonly deletePolicies: readonly string[];
  /** Without a namespace, it is in the release's if its kind has one. */
  readonly manifest: Manifest;
}

/** One value that a chart made up, and the text that stands for it when the chart is rendered without chance. */
export interface MadeUpPiece {
  readonly standIn: string;
  /** The word before it, which tells it from others in the same field. */
  readonly label: string;
  readonly value: string;
}

/** The values that a chart has made up, by object and field. */
export type MadeUp = Readonly<Record<string, readonly MadeUpPiece[]>>;

export interface Release {
  /** The id of the scope that holds the chart's objects. */
  readonly id: string;
  readonly name: string;
  readonly namespace: string;
  /** The ids of the objects that come between the hooks. */
  readonly members: readonly string[];
  readonly madeUp: MadeUp;
  /** Those of the made-up values that are in Secrets. */
  readonly secrets: readonly string[];
  /** What only a direct deploy can honour, for the refusal of any other way. */
  readonly refusal: { readonly code: string; readonly problem: string; readonly fix: string };
}

/** The part of a release that may need values from the cluster. It is the `input` of its start. */
export interface ReleaseInput {
  /** In the order of running. */
  readonly hooks: readonly Hook[];
  /** Changes whenever the chart or its values do. */
  readonly digest: string;
}

/** A release has a start, which its objects wait for. With hooks it also has an end, which waits for them. */
export interface ReleaseStage {
  readonly stage: 'start' | 'end';
  readonly release: Release;
}

export const RELEASE_FEATURE = 'helmChart';

export function stageOf(declaration: Declaration): ReleaseStage | undefined {
  const isStage = declaration.role === 'extension' && declaration.feature === RELEASE_FEATURE;
  return isStage ? (declaration.payload as ReleaseStage) : undefined;
}
