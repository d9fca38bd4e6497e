// The first line of each rendered file. It is all that says which files a later run may change or remove, so there is no
// index to merge, or to fall out of step. It names the file's own path: a copy that somebody made to edit is theirs.

const headerFor = (path: string): string => `# Rendered by Trivet as ${path}. Do not edit.\n`;

export const isRenderedAs = (path: string, text: string): boolean => text.startsWith(headerFor(path));

/** The files as they are written, in the order of their paths. */
export function withHeaders(...groups: ReadonlyMap<string, string>[]): Map<string, string> {
  const files = groups.flatMap((group) => [...group]).sort(([a], [b]) => (a < b ? -1 : 1));
  return new Map(files.map(([path, yaml]) => [path, headerFor(path) + yaml]));
}
