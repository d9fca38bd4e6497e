import type { Composition } from '@trivet/core';
import { surveySpecs, traceSample } from '@trivet/core/tracing';
import { embedManifests } from '@trivet/manifests';

/** A statement that supplies the files and charts that the compositions read, for whichever instance. */
export function embedSources(compositions: readonly Composition[], pathsOf: (path: string) => string[]): string {
  const traceAll = (): void => {
    for (const composition of compositions) {
      for (const spec of surveySpecs(composition)) {
        for (const name of ['one', 'other']) {
          try {
            traceSample(composition, { name, namespace: name, uid: name, spec });
          } catch {
            // A body may well refuse a made-up spec. What else is wrong shows when the composition is described.
          }
        }
      }
    }
  };
  return embedManifests(traceAll, { pathsOf });
}
