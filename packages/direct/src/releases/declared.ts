// The releases of a traced composition.
import { TrivetError } from '@trivet/core';
import { type Graph, type Release, type ReleaseInput, stageOf } from '@trivet/core/backend';
import type { DesiredRelease } from '../state/format.js';
import { releaseKey } from './decide.js';

/** Nodes by the id of their release. */
export function endsIn({ declarations }: Graph): Map<string, string> {
  const ends = new Map<string, string>();
  for (const declaration of declarations.values()) {
    const { stage, release } = stageOf(declaration) ?? {};
    if (stage === 'end' && release) ends.set(release.id, declaration.id);
  }
  return ends;
}

/** `input` is what the evaluator has made of the input of the node `start`. */
export function desiredRelease(graph: Graph, release: Release, start: string, input: unknown): DesiredRelease {
  return { ...release, ...(input as ReleaseInput), start, end: endsIn(graph).get(release.id) };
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
