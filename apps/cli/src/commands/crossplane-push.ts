import { DEFAULT_BASE, type PushEvent, pushFunction } from '@trivet/function-image';
import { functionFlag } from '../crossplane/definitions.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { loadOptions } from '../frame/load.js';
import { note, print } from '../frame/output.js';
import { formatSize, registryProgress } from '../frame/registry-progress.js';

function progress(): (event: PushEvent) => void {
  const onRegistryEvent = registryProgress();
  return (event) => {
    if (event.type === 'bundled') note(`Bundled ${event.functionName} (${formatSize(event.size)}).`);
    else if (event.type === 'base') note(`Adding it to ${event.base} for ${event.platforms.join(' and ')}.`);
    else onRegistryEvent(event);
  };
}

export default defineCommand({
  description:
    'It needs no Docker, and uses the logins in Docker\'s config.json. It prints the reference by digest, for "install --image".\n' +
    'The same sources and base give the same digest.',
  args: ['FILE...'],
  flags: {
    image: flag.string('REF', 'The name and tag to push to (required)'),
    base: flag.string('REF', 'An image with node on its PATH', { default: DEFAULT_BASE }),
    ...functionFlag,
  },
  examples: [
    ['Push a function', 'trivet crossplane push app.ts --image registry.example.com/team/function-app:v1'],
    [
      'Push it and install it',
      'trivet crossplane install app.ts --image "$(trivet crossplane push app.ts --image registry.example.com/function-app:v1)"',
    ],
  ],
  async run({ args: [files], flags, signal }) {
    const { image, base, function: functionName } = flags;
    if (!image) {
      const fix = 'Give it as in --image registry.example.com/team/function-app:v1.';
      throw new CliError('usage', 'The image to push to is missing.', fix);
    }
    const options = { ...loadOptions, image, base, functionName, signal, onEvent: progress() };
    const pushed = await pushFunction(files, options);
    note(`Pushed ${image}.`);
    print(`${pushed.image}\n`);
  },
});
