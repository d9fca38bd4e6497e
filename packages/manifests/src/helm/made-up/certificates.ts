// A certificate is of use only with its key and its authority, and Helm makes all of those at once. So they are kept
// together or renewed together, as a family.
import { X509Certificate } from 'node:crypto';
import type { Cell } from './cells.js';
import { familyOf } from './stand-ins.js';

/** As cert-manager does, a certificate is renewed once this share of its life is over. */
const RENEW_AT = 2 / 3;

/** Gives nothing for a key. `inside` is what stands between the BEGIN and END lines. */
function parse(inside: string | undefined): X509Certificate | undefined {
  try {
    return new X509Certificate(Buffer.from(inside ?? '', 'base64'));
  } catch {
    return undefined;
  }
}

export function isAging({ standIn, kept }: Cell): boolean {
  const certificate = familyOf(standIn) ? parse(kept) : undefined;
  if (!certificate) return false;
  const [from, to] = [Date.parse(certificate.validFrom), Date.parse(certificate.validTo)];
  return Date.now() > from + (to - from) * RENEW_AT;
}

/** Whether a certificate that was found in the cluster lacks a name that the chart asks for now. */
export function lacksNames({ standIn, kept }: Cell, fresh: string): boolean {
  if (!familyOf(standIn)) return false;
  const namesIn = (inside: string | undefined): string[] => parse(inside)?.subjectAltName?.split(', ') ?? [];
  const has = namesIn(kept);
  return namesIn(fresh).some((name) => !has.includes(name));
}

/** Drops the values of all cells in the families of those that are `due`. */
export function renew(cells: readonly Cell[], due: readonly Cell[]): void {
  const families = new Set(due.flatMap(({ standIn }) => familyOf(standIn) ?? []));
  const relatives = cells.filter(({ standIn }) => families.has(familyOf(standIn) ?? ''));
  const wasAnyKept = relatives.some(({ kept }) => kept !== undefined);
  // The frozen rendering is the same as before, so its checksums would not restart the pods.
  const checksums = wasAnyKept ? cells.filter(({ slot }) => slot.isChecksum) : [];
  for (const cell of [...relatives, ...checksums]) cell.kept = undefined;
}
