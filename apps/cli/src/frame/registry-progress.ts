import type { BlobOutcome, RegistryEvent } from '@trivet/oci';
import { note } from './output.js';

const QUIET_MS = 3000;

const OUTCOMES: Record<BlobOutcome, string> = { present: 'already there', mounted: 'mounted', uploaded: 'uploaded' };

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

const shortDigest = (digest: string): string => digest.replace(/^\w+:/, '').slice(0, 12);

/** Prints a line for each blob and each retry, and one every few seconds while a large blob is on its way. */
export function registryProgress(): (event: RegistryEvent) => void {
  let lastLineAt: number | undefined;
  return (event) => {
    lastLineAt ??= Date.now();
    if (event.type === 'transfer' && (event.done === event.size || Date.now() - lastLineAt < QUIET_MS)) return;
    lastLineAt = Date.now();
    note(`  ${describe(event)}`);
  };
}

function describe(event: RegistryEvent): string {
  switch (event.type) {
    case 'transfer':
      return `${shortDigest(event.digest)}  ${formatSize(event.done)} of ${formatSize(event.size)}`;
    case 'blob':
      return `${shortDigest(event.digest)}  ${formatSize(event.size)} ${OUTCOMES[event.outcome]}`;
    case 'retry':
      return `${event.error.message} Trying again in ${event.delayMs / 1000} s.`;
  }
}
