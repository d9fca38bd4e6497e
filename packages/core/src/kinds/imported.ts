// The kinds that `defineKind` has made factories for. They inform untyped objects of the same kind.
import { singleton } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import type { KindInfo } from '../model.js';
import { isBuiltIn } from './built-in.js';

/** By kind, and then by apiVersion. */
const defined = singleton('kinds.v1', () => new Map<string, Map<string, KindInfo>>());

export function registerKind(info: KindInfo): void {
  defined.set(info.kind, (defined.get(info.kind) ?? new Map()).set(info.apiVersion, info));
}

/** What a typed factory that has been imported says of this kind. */
export const definedKind = (type: Typed): KindInfo | undefined => defined.get(type.kind)?.get(type.apiVersion);

/**
 * The same for a custom kind only. A bundler drops the factories that nobody calls, so what was imported must not
 * decide anything about a built-in kind.
 */
export function importedKind(type: Typed): KindInfo | undefined {
  return isBuiltIn(type.apiVersion) ? undefined : definedKind(type);
}
