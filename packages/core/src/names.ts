import { byKind, type Typed } from './identity.js';

interface NameRule {
  readonly pattern: RegExp;
  readonly limit: number;
  readonly allows: string;
}

const PART = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const ENDS = 'and must start and end with a letter or digit';
const SUBDOMAIN = {
  pattern: new RegExp(`^${PART}(?:\\.${PART})*$`),
  limit: 253,
  allows: `may hold only lower-case letters, digits, dashes and dots, ${ENDS}`,
};
const LABEL = {
  pattern: new RegExp(`^${PART}$`),
  limit: 63,
  allows: `may hold only lower-case letters, digits and dashes, ${ENDS}`,
};
const SEGMENT = { pattern: /^(?!\.\.?$)[^/%]+$/, limit: 253, allows: 'may not be empty or hold / or %' };

const ruleFor = byKind<NameRule>({
  Namespace: LABEL,
  'StatefulSet.apps': LABEL,
  Service: {
    ...LABEL,
    pattern: /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
    allows: 'may hold only lower-case letters, digits and dashes, and must start with a letter',
  },
  // Their controllers put the name in a label, and a CronJob adds 11 characters first.
  'Job.batch': { ...SUBDOMAIN, limit: 63 },
  'CronJob.batch': { ...SUBDOMAIN, limit: 52 },
  'Role.rbac.authorization.k8s.io': SEGMENT,
  'RoleBinding.rbac.authorization.k8s.io': SEGMENT,
  'ClusterRole.rbac.authorization.k8s.io': SEGMENT,
  'ClusterRoleBinding.rbac.authorization.k8s.io': SEGMENT,
  'APIService.apiregistration.k8s.io': SEGMENT,
  'CertificateSigningRequest.certificates.k8s.io': SEGMENT,
  'CSIDriver.storage.k8s.io': SEGMENT,
  'IPAddress.networking.k8s.io': SEGMENT,
  'PodDisruptionBudget.policy': SEGMENT,
});

function problemWith(name: unknown, { pattern, limit, allows }: NameRule): string | undefined {
  if (typeof name !== 'string') return `is ${JSON.stringify(name) ?? 'missing'}, not a string`;
  if (name.length > limit) return `"${name}" has ${name.length} characters, and the limit is ${limit}`;
  return pattern.test(name) ? undefined : `${JSON.stringify(name)} ${allows}`;
}

/** Why `name` is not a legal name for an object of `type`, completing "The name …", or `undefined` if it is. */
export const nameProblem = (name: unknown, type?: Typed): string | undefined =>
  problemWith(name, (type && ruleFor(type)) ?? SUBDOMAIN);

export const namespaceProblem = (name: unknown): string | undefined => problemWith(name, LABEL);
