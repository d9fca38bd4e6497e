/** Where Crossplane writes the key of a composed resource. */
export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name';

/** The id that an object was made under: its key, without what was added to make that an unused one. */
export const formerIdOf = (key: string): string => key.replace(/(~[0-9a-f]{6})+$/, '');
