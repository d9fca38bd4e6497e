import { markGroup } from '@trivet/tracking';
import { RELEASE_FEATURE, type ReleaseStage } from '../release.js';
import { activeTracer } from '../trace/tracer.js';
import { declareExtension } from './extension.js';
import { metadataKey } from './metadata-key.js';

/** Set on a Secret with made-up values, which cannot be made again. */
export const HOLDS_MADE_UP = metadataKey<true>('@trivet/core/holds-made-up');

export interface StageOptions {
  readonly input?: unknown;
  readonly dependsOn?: object | undefined;
}

/** Declares a stage in the chart's scope, and gives something to depend on. */
export function declareStage(payload: ReleaseStage, { input, dependsOn }: StageOptions): object {
  const id = payload.stage === 'start' ? 'release' : 'released';
  const tracer = activeTracer(RELEASE_FEATURE);
  const mark = tracer.ids.length;
  declareExtension({ backend: 'direct', feature: RELEASE_FEATURE, id, input, payload, dependsOn });
  const group = {};
  markGroup(group, tracer.ids.slice(mark));
  return group;
}
