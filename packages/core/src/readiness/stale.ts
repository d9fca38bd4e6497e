// Reasons for a status that looks fine, but is about an earlier generation of the object.
import { fieldOf, type JsonObject, valueAt } from '@trivet/tracking';

const WAY_OUT = "check that its controller runs; if that never reports a new generation, set readyWhen: 'exists'";

function describeLag(object: JsonObject, subject: string, observed: unknown): string | undefined {
  const generation = valueAt(object, ['metadata', 'generation']);
  const isBehind = observed !== null && Number(observed) < Number(generation);
  if (!isBehind) return undefined;
  return `${subject} is about generation ${observed}, not ${generation} (${WAY_OUT})`;
}

export function conditionsOf(object: JsonObject): unknown[] {
  const conditions = valueAt(object, ['status', 'conditions']);
  return Array.isArray(conditions) ? conditions : [];
}

function describeCondition(object: JsonObject, condition: unknown): string | undefined {
  const subject = `${fieldOf(condition, 'type')}=${fieldOf(condition, 'status')}`;
  return describeLag(object, subject, fieldOf(condition, 'observedGeneration'));
}

/** Says so if the condition of this type is about an earlier generation. */
export function whyStale(object: JsonObject, type: string): string | undefined {
  const condition = conditionsOf(object).find((each) => fieldOf(each, 'type') === type);
  return describeCondition(object, condition);
}

export function whyNotCurrent(object: JsonObject): string {
  const ofStatus = describeLag(object, 'its status', valueAt(object, ['status', 'observedGeneration']));
  const ofConditions = conditionsOf(object).map((condition) => describeCondition(object, condition));
  const lag = ofStatus ?? ofConditions.find(Boolean);
  return `its controller has not seen it yet${lag ? `: ${lag}` : ''}`;
}
