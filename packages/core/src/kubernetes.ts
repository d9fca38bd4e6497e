// Facts about Kubernetes objects and their kinds.
export { BOOKKEEPING, usersOwn } from './bookkeeping.js';
export { Masker } from './evaluate/mask.js';
export { byKind, groupKind, groupOf, identityKey, identityOf, isKind, type Typed } from './identity.js';
export { isBuiltIn } from './kinds/built-in.js';
export { composedBy } from './kinds/composed.js';
export { holdingOf, isNamespaced, isSecretKind, pluralOf, podSpecPath, regularPlural } from './kinds/facts.js';
export { isImmutableField } from './kinds/immutable.js';
export { definedKind, importedKind } from './kinds/imported.js';
export { type Prerequisite, prerequisitesOf } from './kinds/prerequisites.js';
export { amountOf, badQuantitiesIn, quantitiesIn } from './kinds/quantities.js';
export type { Holding } from './kinds/row.js';
export { type FieldSet, isLeaf, mapParts, ownedPart, partsOf, unionOf } from './managed-fields.js';
export type { Identity } from './model.js';
export { HOW_TO_UNPROTECT, isProtected, PROTECT, withProtection } from './protect.js';
export { decodeBase64, encodeBase64, foldStringData } from './secret-data.js';
