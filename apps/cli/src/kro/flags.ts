import { flag } from '../frame/flag.js';
import { breakingFlag } from '../frame/shared-flags.js';

export const rgdFlags = {
  name: flag.string('NAME', "The definition's name; by default the kind in lower case, a dot and the group"),
  ...breakingFlag,
};
