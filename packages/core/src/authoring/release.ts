// What a Helm chart needs besides its objects. `@trivet/manifests` declares it, and the direct back end carries it out.
import { markGroup } from '@trivet/tracking';
import type { Declaration, Manifest } from '../model.js';
import { activeTracer } from '../trace/tracer.js';
import { declareExtension } from './extension.js';
import { metadataKey } from './metadata-key.js';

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

const FEATURE = 'helmChart';

/** Set on a Secret with made-up values, which cannot be made again. */
export const HOLDS_MADE_UP = metadataKey<true>('@trivet/core/holds-made-up');

export interface StageOptions {
  readonly input?: unknown;
  readonly dependsOn?: object | undefined;
}

/** Declares a stage in the chart's scope, and gives something to depend on. */
export function declareStage(payload: ReleaseStage, { input, dependsOn }: StageOptions): object {
  const id = payload.stage === 'start' ? 'release' : 'released';
  const tracer = activeTracer(FEATURE);
  const mark = tracer.ids.length;
  declareExtension({ backend: 'direct', feature: FEATURE, id, input, payload, dependsOn });
  const group = {};
  markGroup(group, tracer.ids.slice(mark));
  return group;
}

export function stageOf(declaration: Declaration): ReleaseStage | undefined {
  const isStage = declaration.role === 'extension' && declaration.feature === FEATURE;
  return isStage ? (declaration.payload as ReleaseStage) : undefined;
}
