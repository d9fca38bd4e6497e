import { gunzipSync, gzipSync } from 'node:zlib';
import type { ObjectRef } from '@trivet/client';
import type { Instance } from '../identity.js';

export const pack = (json: string): Buffer => gzipSync(json, { level: 3 });

export const unpack = <Value>(bytes: Buffer): Value => JSON.parse(gunzipSync(bytes).toString());

export function secretRef(name: string, { namespace }: Instance): ObjectRef {
  return { apiVersion: 'v1', kind: 'Secret', name, namespace };
}
