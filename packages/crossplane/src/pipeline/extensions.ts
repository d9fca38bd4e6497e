import { type Json, type JsonObject, TrivetError } from '@trivet/core';
import type { BlockedMember, ExtensionDeclaration, ResolvedMember } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import type { CustomCondition, Feature } from '../features.js';
import type { Bytes, Condition, FunctionRequest } from '../protocol.js';
import { bounded, describeWaits } from './brief.js';
import type { Existing } from './hydrate.js';

function text(bytes: Bytes | undefined, key: string): string | undefined {
  return bytes && Object.hasOwn(bytes, key)
    ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes[key])
    : undefined;
}

/** Carries out the calls of `features.ts`, and gathers what they add to the response. */
export class Extensions {
  readonly context = new Map<string, Json | undefined>();
  readonly conditions: Condition[] = [];
  private byUid: Map<unknown, Existing> | undefined;

  constructor(
    private readonly request: FunctionRequest,
    private readonly existing: ReadonlyMap<string, Existing>,
  ) {}

  /** Gives the call's result, if it has one. */
  run(member: ResolvedMember): unknown {
    const input = member.input as JsonObject & { key: string; name: string };
    switch ((member.declaration as ExtensionDeclaration).feature as Feature) {
      case 'pipelineContext':
        return valueAt(this.request.context, [input.key]);
      case 'setPipelineContext':
        this.context.set(input.key, input.value);
        return undefined;
      case 'stepCredential':
        return text(this.request.credentials?.[input.name]?.credentialData?.data, input.key);
      case 'connectionDetail':
        this.byUid ??= new Map([...this.existing.values()].map((found) => [found.object.metadata.uid, found]));
        return text(this.byUid.get(input.uid)?.connectionDetails, input.key);
      case 'setCondition':
        this.conditions.push(conditionOf(member, input as Partial<CustomCondition>));
        return undefined;
    }
  }

  /** Notes a call that waits. Gives whether the composite must wait with it. */
  block({ declaration, waits }: BlockedMember): boolean {
    const { feature, payload } = declaration as ExtensionDeclaration;
    if (feature !== 'setCondition') return true;
    const message = bounded(`Waits for ${describeWaits(waits)}.`);
    this.conditions.push({ type: String(payload), status: 'Unknown', reason: 'Waiting', message });
    return false;
  }
}

function conditionOf({ declaration, sensitive }: ResolvedMember, input: Partial<CustomCondition>): Condition {
  const { payload, site } = declaration as ExtensionDeclaration;
  const { status, reason, message } = input;
  if (sensitive.length > 0) {
    const fix = 'Keep secret values out of conditions: whoever can read the composite sees them.';
    throw new TrivetError('secret-in-status', `The condition ${payload} would show a secret.`, { fix, site });
  }
  if (typeof status !== 'boolean' || typeof reason !== 'string' || reason === '') {
    const fix = "Write setCondition(type, { status: true, reason: 'Done' }).";
    throw new TrivetError('invalid-value', `The condition ${payload} needs a status and a reason.`, { fix, site });
  }
  const words = message === undefined ? {} : { message: bounded(String(message)) };
  return { type: String(payload), status: status ? 'True' : 'False', reason, ...words };
}
