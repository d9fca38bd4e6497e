import { DEFAULT_SCALAR_STYLE_RULES, dump, SCALAR_STYLE, type ScalarStyleRule } from 'js-yaml';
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

/** js-yaml's text for a value, without the end marker that it puts after trailing blank lines. */
export const dumpYaml = (value: unknown): string =>
  dump(value, { lineWidth: -1, noRefs: true, quoteStyle: 'double', scalarStyleRules }).replace(/\n\.\.\.\n$/, '\n');

/** ASCII that starts with a letter or `$`, and has no `#`, no `:`, and no space at its end. */
const HARMLESS = /^[A-Za-z$][ !"$-9;-~]*(?<! )$/;

/** Longer keys need an explicit `?`. */
const KEY_LIMIT = 1024;

const isBare = (text: string): boolean =>
  HARMLESS.test(text) && text.length <= KEY_LIMIT && resolvePlain(text) === text;

/** A scalar as it follows `- ` or `key: ` at the left margin. It may have several lines. */
export function writeScalar(value: string | number): string {
  const isPlain = typeof value === 'string' ? isBare(value) : Number.isSafeInteger(value);
  return isPlain ? String(value) : dumpYaml([value]).slice('- '.length, -'\n'.length);
}

/** A key and its colon at the left margin. It may have several lines. */
export const writeKey = (key: string): string =>
  isBare(key) ? `${key}:` : dumpYaml({ [key]: 0 }).slice(0, -' 0\n'.length);
