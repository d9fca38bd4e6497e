// The releases of a traced composition.
import { TrivetError } from '@trivet/core';
import { type Graph, type Release, type ReleaseInput, type ReleaseStage, stageOf } from '@trivet/core/backend';
import type { DesiredRelease } from '../state/format.js';
import { releaseKey } from './decide.js';

export function stagesIn({ declarations }: Graph): Map<string, ReleaseStage['stage']> {
  const stages = new Map<string, ReleaseStage['stage']>();
  for (const declaration of declarations.values()) {
    const stage = stageOf(declaration)?.stage;
    if (stage) stages.set(declaration.id, stage);
  }
  return stages;
}

/** `input` is what the evaluator has made of the input of the node `start`. */
export function desiredRelease(graph: Graph, release: Release, start: string, input: unknown): DesiredRelease {
  const end = [...graph.declarations.values()].find(
    (each) => each.id !== start && stageOf(each)?.release.id === release.id,
  );
  return { ...release, ...(input as ReleaseInput), start, end: end?.id };
}

/** The record keeps each release under its name. */
export function checkReleaseNames({ declarations }: Graph): void {
  const ids = new Map<string, string>();
  for (const declaration of declarations.values()) {
    const { release } = stageOf(declaration) ?? {};
    if (!release) continue;
    const first = ids.get(releaseKey(release)) ?? release.id;
    ids.set(releaseKey(release), first);
    if (first === release.id) continue;
    const problem = `This and ${first} are both the release "${release.name}" in ${release.namespace}.`;
    const details = { fix: 'Give one another releaseName.', id: release.id, site: declaration.site };
    throw new TrivetError('name-collision', problem, details);
  }
}
