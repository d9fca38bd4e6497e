import { packageFunction } from '@trivet/function-image';
import { functionFlag } from '../crossplane/definitions.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadOptions } from '../frame/load.js';
import { note } from '../frame/output.js';

export default defineCommand({
  description:
    'The folder holds one bundled file, a Dockerfile and the package metadata. Any image builder can build it.\n' +
    '"trivet crossplane push" builds and pushes the image without one.',
  args: ['FILE...'],
  flags: {
    out: flag.string('DIR', 'The folder to write', { default: 'function' }),
    ...functionFlag,
  },
  examples: [
    [
      'Prepare and build an image',
      'trivet crossplane package app.ts && docker build -t registry.example.com/function-app:v1 function',
    ],
  ],
  async run({ args: [files], flags, signal }) {
    const { out } = flags;
    const { functionName } = await packageFunction(files, {
      ...loadOptions,
      out,
      functionName: flags.function,
      signal,
    });
    note(
      `Wrote ${functionName} to ${out}. Build and push its image, then give that to "trivet crossplane install --image".`,
    );
  },
});
