export { type PackageOptions, packageFunction } from './build-context.js';
export { DEFAULT_BASE } from './layout.js';
export { jsonLog, type ServerEvent, type ServingOptions } from './program/serve-until-stopped.js';
export { type PushEvent, type PushedFunction, type PushOptions, pushFunction } from './push.js';
export { serveFiles } from './serve-files.js';
