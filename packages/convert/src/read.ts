import { type Path, TrivetError } from '@trivet/core';
import { groupKind, groupOf, isSecretKind } from '@trivet/core/kubernetes';
import {
  type ParsedManifest,
  type PlainObject,
  parseComments,
  parseManifests,
  plainObject,
  type YamlComment,
} from '@trivet/manifests';
import { Comments } from './code/comments.js';

/** YAML or JSON, with the name that messages give it. */
export interface Source {
  readonly file: string;
  readonly content: string | Uint8Array;
}

/** An object of the input. */
export interface Original {
  readonly object: PlainObject;
  readonly file: string;
  readonly line: number;
  readonly comments: Comments;
}

export interface Input {
  readonly originals: readonly Original[];
  /** The comments that stand apart above the first object, such as a licence. */
  readonly header: Comments;
  /** Those of files that have no object. */
  readonly footer: Comments;
}

export const describe = ({ object }: Original): string => `${object.kind} ${object.metadata.name}`;

export const SECRET_MAPS = ['data', 'stringData'];

export const isSecretValue = ({ object }: Original, [field]: Path): boolean =>
  isSecretKind(object) && SECRET_MAPS.includes(String(field));

/** A path in a List starts with the steps to the object. */
function withinObject(path: Path): Path {
  return path[0] === 'items' && typeof path[1] === 'number' ? withinObject(path.slice(2)) : path;
}

/**
 * What stands between two objects is about the second, and what follows the last is about that.
 * What follows a Secret's value stays with it, since it may be an earlier one.
 */
function distribute(comments: readonly YamlComment[], originals: readonly Original[], input: Input): void {
  const isFirstFile = input.originals.length === 0;
  const indexAt = (line: number): number => originals.findLastIndex((original) => original.line <= line);
  for (const { text, line, path, subjectLine, follows = [] } of comments) {
    const around = originals[indexAt(line)];
    const index = indexAt(subjectLine);
    const owner = originals[index];
    if (around && isSecretValue(around, withinObject(follows))) around.comments.add(withinObject(follows), text, line);
    else if (path && owner) owner.comments.add(withinObject(path), text, line);
    else if (originals.length === 0) input.footer.add([], text, line);
    else if (isFirstFile && !owner) input.header.add([], text, line);
    else (originals[index + 1] ?? owner)?.comments.add([], text, line);
  }
}

/** Its folder's files are patches and parts, which mean something else without it. */
function refuseKustomization({ manifest, file, line }: ParsedManifest): void {
  if (groupOf(manifest.apiVersion) !== 'kustomize.config.k8s.io') return;
  const fix = 'Convert what it builds: kubectl kustomize FOLDER | trivet convert - --out FILE.';
  throw new TrivetError('invalid-manifest', 'this is a kustomization', { fix, source: { file, line } });
}

function refuseDuplicates(originals: readonly Original[]): void {
  const seen = new Map<string, Original>();
  for (const original of originals) {
    const { object, file, line } = original;
    const key = JSON.stringify([groupKind(object), object.metadata.namespace, object.metadata.name]);
    const first = seen.get(key);
    if (first) {
      const problem = `the ${describe(original)} is also at ${first.file}:${first.line}`;
      throw new TrivetError('duplicate-id', problem, { fix: 'Remove one of the two.', source: { file, line } });
    }
    seen.set(key, original);
  }
}

export function readSources(sources: readonly Source[]): Input {
  const input = { originals: [] as Original[], header: new Comments(), footer: new Comments() };
  for (const { file, content } of sources) {
    const manifests = parseManifests(content, file);
    manifests.forEach(refuseKustomization);
    const originals = manifests.map(
      (parsed): Original => ({ object: plainObject(parsed), file, line: parsed.line, comments: new Comments() }),
    );
    distribute(parseComments(content, file), originals, input);
    input.originals = input.originals.concat(originals);
  }
  if (input.originals.length === 0) {
    const problem = `There is no object in ${sources.map(({ file }) => file).join(', ') || 'an empty list'}.`;
    throw new TrivetError('no-manifests', problem, { fix: 'Give manifests, or an XRD.', source: undefined });
  }
  refuseDuplicates(input.originals);
  return input;
}
