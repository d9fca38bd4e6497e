export type { ApplyOptions, Client, DeleteOptions, PatchOptions } from './client.js';
export { type ClientOptions, createClient } from './create-client.js';
export type { KubeConfigLike } from './credentials.js';
export type { ApiResource } from './discovery.js';
export { ApiError, ClientError, hasStatus } from './errors.js';
export type { RetryPolicy } from './retry.js';
export type { Request, Scope } from './transport.js';
export * from './types.js';
export type { WatchEvent } from './watch.js';
