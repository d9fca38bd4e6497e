import type { Manifest } from '@trivet/core';
import { functionNameOf, toClusterRole, toComposition, toFunction, toXrd } from '@trivet/crossplane';
import { CliError } from '../frame/errors.js';
import { type FlagValues, flag } from '../frame/flag.js';
import type { Source } from '../frame/load.js';

export const functionFlag = {
  function: flag.string('NAME', "The Function's name; by default function- and the first kind in lower case"),
};

export const pipelineFlags = {
  usages: flag.boolean('Compose Usages, so that resources are deleted after those that use them'),
  structuredStatus: flag.boolean('List emitted and blocked resources in status.trivet'),
};

export const definitionFlags = {
  image: flag.string('IMAGE', 'The image built from "trivet crossplane package"; without it there is no Function'),
  ...functionFlag,
  ...pipelineFlags,
  ttl: flag.duration('DURATION', 'The longest time between reconciles; by default 1m'),
  credential: flag.list('NAME=NAMESPACE/SECRET', 'A Secret for stepCredential to read'),
};

export type DefinitionFlags = FlagValues<typeof definitionFlags>;

export interface Definitions {
  readonly functionName: string;
  /** Absent without an image. */
  readonly runtime: Manifest | undefined;
  readonly kinds: readonly { readonly xrd: Manifest; readonly role: Manifest; readonly composition: Manifest }[];
}

/** What Crossplane needs in order to serve these compositions from one function. */
export function definitionsOf(sources: readonly Source[], flags: DefinitionFlags): Definitions {
  const first = (sources[0] as Source).composition;
  const functionName = functionNameOf(first, { functionName: flags.function });
  const options = {
    functionName,
    usages: flags.usages,
    structuredStatus: flags.structuredStatus,
    ttlSeconds: flags.ttl === undefined ? undefined : Math.ceil(flags.ttl / 1000),
    credentials: Object.fromEntries(flags.credential.map(parseCredential)),
  };
  const kinds = sources.map(({ composition, specs }) => ({
    xrd: toXrd(composition, { ...options, specs }),
    role: toClusterRole(composition, { specs }),
    composition: toComposition(composition, options),
  }));
  const twice = kinds.map(({ xrd }) => xrd.metadata.name).find((name, index, all) => all.indexOf(name) < index);
  if (twice) throw new CliError('name-collision', `Two files define ${twice}.`, 'Give each kind once.');
  const runtime = flags.image === undefined ? undefined : toFunction(first, { functionName, image: flags.image });
  return { functionName, runtime, kinds };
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
