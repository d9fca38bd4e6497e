import type { Backend } from '@trivet/core/backend';
import { flag } from './frame/flag.js';

/** Every back end. Each is loaded only when it is wanted. */
const BACKENDS = {
  direct: () => import('@trivet/direct'),
  kro: () => import('@trivet/kro'),
  crossplane: () => import('@trivet/crossplane'),
} satisfies Record<string, () => Promise<{ backend: Backend }>>;

type BackendName = keyof typeof BACKENDS;

export const backendNames = Object.keys(BACKENDS) as BackendName[];

export const loadBackend = async (name: BackendName): Promise<Backend> => (await BACKENDS[name]()).backend;

export const loadBackends = (): Promise<Backend[]> => Promise.all(backendNames.map(loadBackend));

export const viaFlag = { via: flag.choice(backendNames, 'The back end', { default: 'direct' }) };
