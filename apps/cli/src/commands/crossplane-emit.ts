import { definitionFlags, definitionsOf } from '../crossplane/definitions.js';
import { defineCommand } from '../frame/command.js';
import { loadSources } from '../frame/load.js';
import { note, printManifests } from '../frame/output.js';
import { manifestOutputFlag, valueFlags } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Status fields and kinds are found by running the body on made-up specs. Give values for a branch that those miss.',
  args: ['FILE...'],
  flags: { ...definitionFlags, ...valueFlags, ...manifestOutputFlag },
  examples: [
    [
      'Write all that a cluster needs',
      'trivet crossplane emit app.ts --image registry.example.com/function-app:v1 > app.yaml',
    ],
    [
      'Two kinds in one function, with ordered deletion',
      'trivet crossplane emit net.ts db.ts --function function-infra --usages',
    ],
  ],
  async run({ args: [files], flags }) {
    const definitions = definitionsOf(await loadSources(files, flags), flags);
    const missing = flags.image === undefined ? definitions[0]?.runtime : undefined;
    if (missing) note(`The Function ${missing.name} is left out, as no --image is given.`);
    const manifests = definitions.flatMap(({ objects }) => objects.map(({ manifest }) => manifest));
    await printManifests(manifests, flags.output);
  },
});
