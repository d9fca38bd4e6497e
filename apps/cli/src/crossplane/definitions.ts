import type { Installation } from '@trivet/core/backend';
import { backend } from '@trivet/crossplane';
import { CliError } from '../frame/errors.js';
import { type FlagValues, flag } from '../frame/flag.js';
import type { Sources } from '../frame/load.js';

export const functionFlag = {
  function: flag.string('NAME', "The Function's name; by default function- and the first kind in lower case"),
};

export const pipelineFlags = {
  usages: flag.boolean('Compose Usages, so that resources are deleted after those that use them'),
  structuredStatus: flag.boolean('List emitted and blocked resources in status.trivet'),
  deleteFirst: flag.boolean('Delete what is no longer declared at once, and not only when the rest is ready'),
};

export const definitionFlags = {
  image: flag.string('IMAGE', 'The image from "trivet crossplane push"; without it there is no Function'),
  ...functionFlag,
  ...pipelineFlags,
  ttl: flag.duration('DURATION', 'The longest time between reconciles; by default 1m'),
  credential: flag.list('NAME=NAMESPACE/SECRET', 'A Secret for stepCredential to read'),
};

/** What Crossplane needs in order to serve these compositions from one function. */
export function definitionsOf(
  { compositions, specs }: Sources,
  flags: FlagValues<typeof definitionFlags> & { readonly allowBreakingChanges?: boolean; readonly stage?: boolean },
): Installation[] {
  return backend.definitions(compositions, {
    specs,
    allowBreakingChanges: flags.allowBreakingChanges,
    stage: flags.stage,
    image: flags.image,
    functionName: flags.function,
    usages: flags.usages,
    structuredStatus: flags.structuredStatus,
    deleteFirst: flags.deleteFirst,
    ttlSeconds: flags.ttl === undefined ? undefined : Math.ceil(flags.ttl / 1000),
    credentials: Object.fromEntries(flags.credential.map(parseCredential)),
  });
}

function parseCredential(text: string): [string, { namespace: string; name: string }] {
  const [, key, namespace, name] = /^([\w.-]+)=([a-z0-9-]+)\/([a-z0-9.-]+)$/.exec(text) ?? [];
  if (key && namespace && name) return [key, { namespace, name }];
  throw new CliError(
    'usage',
    '--credential takes NAME=NAMESPACE/SECRET.',
    'Write it as in --credential api=ops/token.',
  );
}
