import type { KubeObject } from '@trivet/client';
import { readinessFor, type Verdict } from '@trivet/core/readiness';
import { secretsOfSpec } from '@trivet/core/secrets';
import { assessorFor } from '../cluster/diagnose.js';
import type { Reader } from '../cluster/reader.js';
import type { Controlled } from '../diff/controller-writer.js';
import type { WaitOptions } from '../options.js';
import { maskedStatus } from '../secrets.js';
import { Session } from '../session.js';
import { memberOf, type StatusValues, statusValuesOf } from '../state/format.js';
import { contextOf } from './foresee.js';

export interface Assessment {
  /** Of the custom resource, and of each of its objects. */
  readonly verdicts: ReadonlyMap<KubeObject, Verdict>;
  readonly status: StatusValues;
  /** Makes text from the custom resource fit to be shown. */
  show(text: string): string;
}

/** Judges a custom resource and its objects as they are now, each by the rule for its kind. */
export function assess(
  reader: Reader,
  { instance, objects }: Omit<Controlled, 'reconciler'>,
  options: WaitOptions,
): Promise<Assessment> {
  const { name, namespace = '' } = instance.metadata;
  const session = new Session(contextOf(reader), { name, namespace }, options);
  return session.run(async () => {
    const schema = await reader.schemaOf(instance);
    const secrets = secretsOfSpec(schema?.properties?.spec ?? {}, instance.spec);
    session.masker.conceal(secrets);
    for (const object of objects) session.concealSecret(object);

    const assessLive = assessorFor(session);
    const verdicts = new Map<KubeObject, Verdict>();
    for (const object of [instance, ...objects]) {
      const { state, reason } = await assessLive(readinessFor(object), object);
      verdicts.set(object, { state, reason: session.show(reason) });
    }
    const members = objects.map((manifest) => memberOf({ id: '', node: '', manifest, sensitive: [] }));
    return { verdicts, status: maskedStatus(statusValuesOf(instance), secrets, members).status, show: session.show };
  });
}
