export { TrivetInstance, type TrivetInstanceProps } from './instance.js';
export type { WithSecrets } from './secrets.js';
