import type { CommandRow } from './frame/command.js';

/** It is given this table, which it cannot import without a circle. */
async function loadCompletion(): ReturnType<CommandRow[2]> {
  const { completionOf } = await import('./commands/completion.js');
  return { default: completionOf(Object.values(commands).flat()) };
}

/** Every command, under its heading in the help. */
export const commands: Record<string, readonly CommandRow[]> = {
  Write: [
    ['render', 'Print the manifests of a composition', () => import('./commands/render.js')],
    ['check', 'Say which back ends accept a composition, and why not', () => import('./commands/check.js')],
    ['graph', 'Show what waits for what, and why', () => import('./commands/graph.js')],
    ['schema', 'Print the reference of a spec, or its JSON Schema', () => import('./commands/schema.js')],
    ['init', 'Make a small project with a composition and its test', () => import('./commands/init.js')],
    ['convert', 'Write manifests or an XRD as a composition', () => import('./commands/convert.js')],
    ['import', 'Generate typed kinds from CRDs or XRDs', () => import('./commands/import.js')],
  ],
  Deploy: [
    ['deploy', 'Apply a composition and wait until it is ready', () => import('./commands/deploy.js')],
    ['diff', 'Show what a deploy would change', () => import('./commands/diff.js')],
    ['plan', 'Show what this code would do to every live instance', () => import('./commands/plan.js')],
    ['status', 'Show the health and status values of an instance', () => import('./commands/status.js')],
    ['history', 'List the revisions of an instance', () => import('./commands/history.js')],
    ['values', 'Show the values that an instance was deployed with', () => import('./commands/values.js')],
    ['rollback', 'Go back to an earlier revision', () => import('./commands/rollback.js')],
    ['delete', 'Delete an instance and its objects', () => import('./commands/delete.js')],
    ['list', 'List instances', () => import('./commands/list.js')],
  ],
  kro: [
    ['kro emit', 'Print the ResourceGraphDefinition', () => import('./commands/kro-emit.js')],
    ['kro install', 'Deploy it, and wait until kro serves its kind', () => import('./commands/kro-install.js')],
  ],
  Crossplane: [
    [
      'crossplane emit',
      'Print the XRD, Composition, Function and ClusterRole',
      () => import('./commands/crossplane-emit.js'),
    ],
    ['crossplane install', 'Deploy those to a cluster', () => import('./commands/crossplane-install.js')],
    [
      'crossplane rollout',
      'Move composites to staged code, in batches',
      () => import('./commands/crossplane-rollout.js'),
    ],
    ['crossplane render', 'Run one reconcile offline', () => import('./commands/crossplane-render.js')],
    ['crossplane serve', 'Run the composition function', () => import('./commands/crossplane-serve.js')],
    ['crossplane push', 'Build the function image and push it', () => import('./commands/crossplane-push.js')],
    [
      'crossplane package',
      'Write the build context of the function image',
      () => import('./commands/crossplane-package.js'),
    ],
  ],
  'Try it locally': [
    ['cluster up', 'Start a local control plane with simulated pods', () => import('./commands/cluster-up.js')],
    ['cluster down', 'Stop the local control plane and remove its data', () => import('./commands/cluster-down.js')],
  ],
  Shell: [['completion', 'Print the completion script for a shell', loadCompletion]],
};
