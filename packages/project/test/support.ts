import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { compose, resource } from '@trivet/core';
import { parseManifests } from '@trivet/manifests/yaml';
import { defineProject, renderFiles } from '@trivet/project';
import { findTool } from '@trivet/testing';
import { z } from 'zod';

export { folderOf } from '../../manifests/test/scratch.js';

export const app = (body, spec = z.looseObject({}), kind = 'App') =>
  compose({ apiVersion: 'example.com/v1', kind, spec }, body);

/** An instance of a composition with this body. */
export const instance = (name, body = () => {}, more = {}) => ({ composition: app(body), name, ...more });

export const failureOf = async (work) => {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error('Expected a failure.');
};

export const widget = (id, options = {}) => resource(id, { apiVersion: 'acme.io/v1', kind: 'Widget' }, options);

/** The objects of a rendering by path. */
export const objectsIn = ({ files }) =>
  Object.fromEntries([...files].map(([path, text]) => [path, parseManifests(text)[0].manifest]));

export const filesOf = (instances, options = {}) => renderFiles(defineProject({ instances }), options);

/** The text of every file in a folder, by path. */
export function contentsOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'utf8')]));
}

export async function run(tool, args) {
  const { stdout } = await promisify(execFile)(await findTool(tool), args, { env: { HOME: '/nonexistent' } });
  return stdout;
}

/** What the real Kustomize builds from a folder. */
export const build = async (folder) =>
  parseManifests(await run('kustomize', ['build', folder])).map(({ manifest }) => manifest);
