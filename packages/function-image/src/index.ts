export { type PackageOptions, packageFunction } from './build-context.js';
export { jsonLog, type ServerEvent, type ServingOptions } from './program/serve-until-stopped.js';
export { serveFiles } from './serve-files.js';
