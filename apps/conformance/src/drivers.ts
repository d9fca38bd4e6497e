import type { Driver } from './driver.js';
import { crossplane } from './drivers/crossplane.js';
import { direct } from './drivers/direct.js';
import { kro } from './drivers/kro.js';
import { moves } from './drivers/move.js';

/** The others are compared with the first. */
export const drivers: readonly Driver[] = [direct, kro, crossplane];

export const moveDrivers: readonly Driver[] = [direct, ...moves];
