import type { KindInfo } from '../model.js';
import { NOT_STALE } from '../readiness/conditions.js';
import { ASSUMED, EXISTS, HAS_STATUS } from '../readiness/general.js';
import { isProviderConfig, PROVIDER_CONFIG } from '../readiness/providers.js';
import type { Readiness, Rule } from '../readiness/rule.js';
import { isClosed, schemaAt } from '../schema/json-schema.js';
import { isBuiltIn } from './built-in.js';
import { rowOf } from './table.js';

type Kind = Pick<KindInfo, 'apiVersion' | 'kind' | 'schema'>;

function ruleFor(type: Kind): Rule {
  const listed = rowOf(type).ready;
  if (listed) return listed;
  if (isBuiltIn(type.apiVersion)) return EXISTS;
  if (isProviderConfig(type.kind)) return PROVIDER_CONFIG;
  const schema = type.schema?.();
  if (!schema || !isClosed(schema)) return ASSUMED;
  const status = schemaAt(schema, ['status']);
  if (!status) return EXISTS;
  return isClosed(status) && !schemaAt(status, ['conditions']) ? HAS_STATUS : ASSUMED;
}

/** The readiness of a kind by the one table, or as a resource's `readyWhen` option changes it. */
export function readinessFor(type: Kind, readyWhen?: 'exists' | ((live: never) => unknown)): Readiness {
  if (readyWhen === 'exists') return EXISTS;
  const table = ruleFor(type);
  if (!readyWhen) return table;
  // The function may well be about a status that no controller has written, so only a stale one holds it back.
  return {
    ...(table !== EXISTS && { current: table === ASSUMED ? table.current : NOT_STALE }),
    requirements: [],
    failures: table.failures,
    custom: readyWhen,
  };
}
