// Helpers for plain JSON, and for suggesting the name that was meant.
export { firstDifference, formatPath, isPlainObject, printable, setField, valueAt } from '@trivet/tracking';
export { mergePatch, withSortedKeys } from './json.js';
export { didYouMean, suggest } from './suggest.js';
