import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';
import { yamlError } from './error.js';
import { resolvePlain } from './scalars.js';

/** Quotes what js-yaml would leave bare although kubectl reads it as a number, a separator or bad indentation. */
const quoteForKubectl: ScalarStyleRule = (layout) => {
  const { tag, value } = layout.node;
  if (tag !== 'tag:yaml.org,2002:str') return;
  if (resolvePlain(value) !== value || value.startsWith('---')) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};

/** Text with double quotes in it, as CEL has, is easier to read without their backslashes. */
const spareEscapes: ScalarStyleRule = (layout) => {
  const { value } = layout.node;
  if (layout.style === SCALAR_STYLE.DOUBLE_QUOTED && value.includes('"') && /^[ -~]*$/.test(value)) {
    layout.style = SCALAR_STYLE.SINGLE_QUOTED;
  }
};

const scalarStyleRules = [quoteForKubectl, ...Object.values(DEFAULT_SCALAR_STYLE_RULES), spareEscapes];

function refuseLoss(key: string, value: unknown): unknown {
  const lost = typeof value === 'number' ? !Number.isFinite(value) : /^(function|symbol|bigint)$/.test(typeof value);
  if (!lost) return value;
  const what = typeof value === 'number' ? String(value) : `a ${typeof value}`;
  throw yamlError({ file: 'YAML output' }, `"${key}" is ${what}, which JSON cannot hold`, 'Use a JSON value.');
}

/**
 * Writes one document that kubectl reads back as the same JSON value. Keys keep their order, `undefined` is left out,
 * long lines are never folded, and there are no anchors.
 */
export function toYaml(value: unknown): string {
  const json: unknown = JSON.parse(JSON.stringify(value, refuseLoss) ?? 'null');
  const text = dump(json, { lineWidth: -1, noRefs: true, quoteStyle: 'double', scalarStyleRules });
  return text.replace(/\n\.\.\.\n$/, '\n');
}

/** Writes documents as {@link toYaml} does, separated by `---`. */
export function toYamlDocuments(values: readonly unknown[]): string {
  return values.map((value) => toYaml(value)).join('---\n');
}
