// A chart often lists its default variables and then the user's, and relies on the later one of a name counting.
// Kubernetes does run a container so, but a server-side apply refuses any list that has a key twice.
import type { KubeObject } from '@trivet/client';
import { valueAt } from '@trivet/core/data';
import { podSpecPath } from '@trivet/core/kubernetes';
import { dig, listAt } from '../json.js';
import { withValue } from './paths.js';

/** Whether a later variable has the same name, and none up to that one reads this one as `$(NAME)`. */
function isShadowed(variable: unknown, index: number, all: readonly unknown[]): boolean {
  const name = dig(variable, 'name');
  const next = all.findIndex((other, place) => place > index && dig(other, 'name') === name);
  return (
    next !== -1 && !all.slice(index + 1, next + 1).some((other) => String(dig(other, 'value')).includes(`$(${name})`))
  );
}

/** The manifest without the variables that no container would see. */
export function withoutShadowedVariables(manifest: KubeObject): KubeObject {
  const pod = podSpecPath(manifest);
  if (!pod) return manifest;
  let rest = manifest;
  for (const list of ['initContainers', 'containers']) {
    for (const [index, container] of listAt(valueAt(manifest, pod), list).entries()) {
      const variables = listAt(container, 'env');
      const seen = variables.filter((variable, place) => !isShadowed(variable, place, variables));
      if (seen.length < variables.length) rest = withValue(rest, [...pod, list, index, 'env'], seen);
    }
  }
  return rest;
}
