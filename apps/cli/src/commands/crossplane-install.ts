import { backend } from '@trivet/crossplane';
import { install } from '@trivet/fleet';
import { definitionFlags, definitionsOf } from '../crossplane/definitions.js';
import { deliver, deliverFlags } from '../direct/deliver.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadSources } from '../frame/load.js';
import { note } from '../frame/output.js';
import { breakingFlag, valueFlags } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'It deploys what "trivet crossplane emit" prints. The Function and each kind become instances in the namespace\n' +
    'default, so "trivet list", "rollback" and "delete" work on them.',
  args: ['FILE...'],
  flags: {
    ...definitionFlags,
    stage: flag.boolean('Leave live composites on their code, until "trivet crossplane rollout" moves them'),
    ...breakingFlag,
    ...valueFlags,
    ...deliverFlags,
  },
  examples: [
    [
      'Install a function and its kind',
      'trivet crossplane install app.ts --image registry.example.com/function-app:v1',
    ],
    ['Install a kind that an existing function serves', 'trivet crossplane install db.ts --function function-infra'],
    ['Install new code that no live composite runs yet', 'trivet crossplane install app.ts --image "$image" --stage'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    const definitions = definitionsOf(await loadSources(args[0], flags), flags);
    await deliver(invocation, async (cluster, options) =>
      (await install(cluster, backend, definitions, options)).at(-1),
    );
    if (flags.stage) note('Live composites stay on their code. Move them with "trivet crossplane rollout".');
  },
});
