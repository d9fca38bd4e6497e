import { flag } from '../frame/flag.js';

export const rgdFlags = {
  name: flag.string('NAME', "The definition's name; by default the kind in lower case, a dot and the group"),
  allowBreakingChanges: flag.boolean('Let kro change the schema in ways that existing instances may not fit'),
};
