import type { ApiError } from '@trivet/client';

/** Every 403 of admission has the same status and reason as a missing permission. Only its words tell them apart. */
const CAUSES = [
  {
    words: /exceeded quota: /,
    code: 'quota',
    fix: 'Ask for less, delete what the namespace no longer needs, or have the quota raised. A deploy prunes only at its end.',
  },
  {
    words: /(failed|insufficient) quota/,
    code: 'quota',
    fix: 'Set the requests and limits that the quota names, or have the quota changed.',
  },
  {
    words: /status unknown for quota/,
    code: 'quota',
    fix: 'The quota is new, and has not been counted yet. Try again in a moment.',
  },
  {
    words: /because it is being terminated/,
    code: 'namespace-terminating',
    fix: 'Wait until the namespace has gone and create it again, or use another. `kubectl describe namespace` says what holds it.',
  },
  {
    words: /only dynamically provisioned pvc can be resized/,
    code: 'rejected',
    fix: "Keep the claim's size, or have `allowVolumeExpansion` set on its StorageClass.",
  },
  {
    words:
      /(not|was) found|violates PodSecurity|usage per \w+ is |ratio per \w+ is |while custom resource definition is terminating/,
    code: 'rejected',
    fix: 'Correct what the server names.',
  },
  {
    words: /ValidatingAdmissionPolicy '|admission webhook ".*" denied/,
    code: 'rejected',
    fix: 'Change the object as the policy asks, or ask whoever set the policy.',
  },
];

/** The real cause of a 403, or nothing if it is a missing permission. */
export function causeOfForbidden({ message }: ApiError): { code: string; fix: string } | undefined {
  const isPermission = /User ".*" cannot |is attempting to grant RBAC permissions/.test(message);
  return isPermission ? undefined : CAUSES.find(({ words }) => words.test(message));
}
