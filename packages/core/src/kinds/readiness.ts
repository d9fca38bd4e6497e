import type { KindInfo } from '../model.js';
import { isNotStale, NOT_STALE } from '../readiness/conditions.js';
import { EXISTS, GENERAL, generalRule, SUMMARY_FIELDS } from '../readiness/general.js';
import { isProviderConfig, PROVIDER_CONFIG } from '../readiness/providers.js';
import { all, type Readiness, type ReadyWhen, type Rule } from '../readiness/rule.js';
import { isClosed, isScalarSchema, type JsonSchema, schemaAt } from '../schema/json-schema.js';
import { isBuiltIn } from './built-in.js';
import { rowOf } from './table.js';

type Kind = Pick<KindInfo, 'apiVersion' | 'kind' | 'schema'>;

const SYNCED_IS_CURRENT = all(NOT_STALE, isNotStale('Synced'));

/** The general rule, without what this status cannot hold. */
function ruleForStatus(status: JsonSchema): Rule {
  const hasConditions = schemaAt(status, ['conditions']) !== undefined;
  const summaries = SUMMARY_FIELDS.filter((key) => isScalarSchema(schemaAt(status, [key]) ?? {}));
  return generalRule(hasConditions, summaries);
}

function ruleFor(type: Kind): Rule {
  const listed = rowOf(type).ready;
  if (listed) return listed;
  if (isBuiltIn(type.apiVersion)) return EXISTS;
  if (isProviderConfig(type.kind)) return PROVIDER_CONFIG;
  const schema = type.schema?.();
  if (!schema || !isClosed(schema)) return GENERAL;
  const status = schemaAt(schema, ['status']);
  if (!status) return EXISTS;
  return isClosed(status) ? ruleForStatus(status) : GENERAL;
}

/** The readiness of a kind by the one table, or as a resource's `readyWhen` option changes it. */
export function readinessFor(type: Kind, readyWhen?: ReadyWhen): Readiness {
  if (readyWhen === 'exists') return EXISTS;
  const table = ruleFor(type);
  if (!readyWhen) return table;
  // The function may well be about a status that no controller has written, so only a stale one holds it back.
  return {
    ...(table !== EXISTS && { current: table.isGuess ? SYNCED_IS_CURRENT : NOT_STALE }),
    requirements: [],
    failures: table.failures,
    custom: readyWhen,
  };
}
