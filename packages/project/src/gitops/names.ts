import { type Manifest, uniqueName } from '@trivet/core';
import { groupKind, isBuiltIn } from '@trivet/core/kubernetes';

/** The most that a label holds, and Flux puts the names of its Kustomizations in one. */
const LONGEST = 63;

/** The text itself if any file system, and Kubernetes, takes it as a name. Otherwise a name that stands for it alone. */
export function safeName(text: string): string {
  const isSafe =
    text.length <= LONGEST && text.split('.').every((part) => /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/.test(part));
  return isSafe ? text : uniqueName(text);
}

/** Such as `deployment_prod_web.yaml`. It follows from the object's identity, and so is the same in every folder. */
export function fileNameOf(manifest: Manifest): string {
  const { namespace, name } = manifest.metadata;
  const kind = isBuiltIn(manifest.apiVersion) ? manifest.kind : groupKind(manifest);
  const parts = [kind.toLowerCase(), namespace, name].filter((part) => part !== undefined);
  return `${parts.map(safeName).join('_')}.yaml`;
}
