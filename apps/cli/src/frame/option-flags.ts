import { spell } from './flag.js';

/** The library options whose flags are not simply their names in kebab case. */
const FLAGS: Readonly<Record<string, string>> = {
  "foreign: 'adopt'": '--adopt',
  "foreign: 'skip'": '--skip-foreign',
  timeoutMs: '--timeout',
};

/** `atomic: true` is `--atomic`, `wait: false` is `--no-wait`, and `via: 'kro'` is `--via kro`. */
function flagFor(option: string): string {
  const irregular = FLAGS[option];
  if (irregular) return irregular;
  const [name = '', value = 'true'] = option.split(': ');
  if (value === 'true') return spell(name);
  if (value === 'false') return spell(`no-${name}`);
  return `${spell(name)} ${value.replaceAll("'", '')}`;
}

/**
 * A library's advice names its own options, in backticks, and lists them as `options`. This puts the flags in their
 * place. What is not listed stays, such as the option of a resource, which has no flag.
 */
export function withFlags(text: string, options: readonly string[] = []): string {
  let result = text;
  for (const option of options) result = result.replaceAll(`\`${option}\``, () => flagFor(option));
  return result;
}
