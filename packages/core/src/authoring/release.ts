import { markGroup } from '@trivet/tracking';
import { RELEASE_FEATURE, type ReleaseStage } from '../release.js';
import { addExtension } from './extension.js';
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
  const group = {};
  markGroup(group, [addExtension({ backend: 'direct', feature: RELEASE_FEATURE, id, input, payload, dependsOn })]);
  return group;
}
