import type { Composition, Manifest } from '@trivet/core';
import { toRgd } from '@trivet/kro';
import { type FlagValues, flag } from '../frame/flag.js';

export const rgdFlags = {
  name: flag.string('NAME', "The definition's name; by default the kind in lower case, a dot and the group"),
  allowBreakingChanges: flag.boolean('Let kro change the schema in ways that existing instances may not fit'),
};

export function rgdOf(composition: Composition, flags: FlagValues<typeof rgdFlags>): Manifest {
  const rgd = toRgd(composition, { name: flags.name });
  if (flags.allowBreakingChanges) {
    rgd.metadata.annotations = { ...rgd.metadata.annotations, 'kro.run/allow-breaking-changes': 'true' };
  }
  return rgd;
}
