import { fileURLToPath } from 'node:url';
import { emitFile } from '@trivet/kro';
import { toYaml } from '@trivet/manifests/yaml';
import type { Case } from './case.js';

/** The file with a case's RGD as it last passed on the real kro. Its extension keeps formatters away. */
export const recordOf = ({ name }: Case): string => fileURLToPath(new URL(`../rgds/${name}.rgd`, import.meta.url));

export const rgdText = async ({ file }: Case): Promise<string> => toYaml(await emitFile(file));
