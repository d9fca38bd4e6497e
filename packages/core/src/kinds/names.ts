// What Kubernetes accepts as the name of an object.

export interface NameRule {
  readonly pattern: RegExp;
  readonly limit: number;
  readonly allows: string;
}

const PART = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const ENDS = 'and must start and end with a letter or digit';
export const SUBDOMAIN: NameRule = {
  pattern: new RegExp(`^${PART}(?:\\.${PART})*$`),
  limit: 253,
  allows: `may hold only lower-case letters, digits, dashes and dots, ${ENDS}`,
};
export const LABEL: NameRule = {
  pattern: new RegExp(`^${PART}$`),
  limit: 63,
  allows: `may hold only lower-case letters, digits and dashes, ${ENDS}`,
};
export const SEGMENT: NameRule = {
  pattern: /^(?!\.\.?$)[^/%]+$/,
  limit: 253,
  allows: 'may not be empty or hold / or %',
};

export const SERVICE_NAME: NameRule = {
  ...LABEL,
  pattern: /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
  allows: 'may hold only lower-case letters, digits and dashes, and must start with a letter',
};

/** Why `name` breaks the rule, completing "The name …", or `undefined` if it does not. */
export function nameProblem(name: unknown, { pattern, limit, allows }: NameRule = SUBDOMAIN): string | undefined {
  if (typeof name !== 'string') return `is ${JSON.stringify(name) ?? 'missing'}, not a string`;
  if (name.length > limit) return `"${name}" has ${name.length} characters, and the limit is ${limit}`;
  return pattern.test(name) ? undefined : `${JSON.stringify(name)} ${allows}`;
}

export const namespaceProblem = (name: unknown): string | undefined => nameProblem(name, LABEL);
