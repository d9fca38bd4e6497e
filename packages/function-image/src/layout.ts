// What a function's image looks like, whether it is pushed or built from a Dockerfile.

export const DEFAULT_BASE = 'node:24-slim';
/** The folder of the bundle. The project's files seem to lie below it, in messages and in `import.meta`. */
export const HOME = '/function';
export const BUNDLE = 'function.mjs';
/** Crossplane reads this from the root of the image. */
export const METADATA = 'package.yaml';
/** Crossplane runs a function as this user and group, and calls it on this port. */
export const USER = '2000:2000';
export const PORT = 9443;
export const ENTRY_POINT = ['node', '--enable-source-maps', `${HOME}/${BUNDLE}`];
/** The annotation of the one layer that holds the metadata. */
export const PACKAGE_LAYER = { key: 'io.crossplane.xpkg', value: 'base' } as const;
/** Crossplane reads the metadata from this platform's image, whatever the cluster runs on. */
export const PACKAGE_PLATFORM = 'linux/amd64';
