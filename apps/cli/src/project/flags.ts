import { flag } from '../frame/flag.js';

/** For a command that acts on a project when it is given no FILE or NAME. */
export const projectFlags = {
  select: flag.list('TAG=VALUE', 'Only the instances of the project with this tag, name, namespace or context'),
  project: flag.string('FILE', 'The project, in place of trivet.config.ts'),
};

export const filesFlags = {
  out: flag.string('DIR|oci://REF', 'Write one file for each object there, or push those as an artifact'),
  for: flag.choice(['argocd', 'flux'], "Add that tool's order, protection and health checks"),
  check: flag.boolean('Write nothing, and exit with 1 if --out is stale'),
  includeSecrets: flag.boolean('Let --out hold secret values'),
  fluxSource: flag.string('KIND/NAME', "Flux's source; by default the GitRepository or OCIRepository flux-system"),
  fluxPath: flag.string('PATH', 'Where that source has the files; by default where Git has them'),
};
