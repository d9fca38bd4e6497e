import { valuesSchemaOf } from '@trivet/core/schema';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { referenceOf } from '../schema/reference.js';

export default defineCommand({
  description:
    'As Markdown, it is a reference of the spec and the status. As JSON Schema, editors apply it to values files:\n' +
    'start each with the line "# yaml-language-server: $schema=values.schema.json".',
  args: ['FILE'],
  flags: { output: flag.choice(['markdown', 'json'], 'The format', { short: 'o', default: 'markdown' }) },
  examples: [
    ['Write the reference of an API', 'trivet schema app.ts > API.md'],
    ['Let editors complete and check values files', 'trivet schema app.ts -o json > values.schema.json'],
  ],
  async run({ args: [file], flags }) {
    const { definition } = await load(file);
    if (flags.output === 'json') await printData(valuesSchemaOf(definition), 'json');
    else print(referenceOf(definition));
  },
});
