// What stands for each of Helm's functions that give another result every time. A stand-in has the shape of the real
// thing, so that the chart treats it alike, and it depends on the call's arguments, so that a change of those shows.
import type { ChartFiles } from '../program/files.js';
import { goExpression, type Replacement } from '../program/rewrite-calls.js';
import { type Variation, variantOf } from '../program/variant.js';

/** Random text is a run of one letter, which survives `lower`, `trunc`, `quote` and `urlquery`. */
const TEXT = /q{4,}/i;
/** The inside of a certificate or key: its family, which is the same for all that one authority signs, and a digest. */
const PEM = /trivet\.pem\.(\w+)\.\w+/;
export const STAND_IN = new RegExp(`${PEM.source.replace('(', '(?:')}|${TEXT.source}`, 'i');

/** The family of a key that is made on its own, and of the certificates that are made for such keys. */
const OF_KEYS = 'keys';

export const isRandomText = (standIn: string): boolean => TEXT.exec(standIn)?.[0] === standIn;

export function familyOf(standIn: string): string | undefined {
  const [match, family] = PEM.exec(standIn) ?? [];
  return match === standIn ? family : undefined;
}

const HELPERS = String.raw`
{{- define "trivet.text" }}{{ repeat (int (first .)) "q" }}{{ end }}
{{- define "trivet.digest" }}{{ toJson . | sha256sum }}{{ end }}
{{- define "trivet.htpasswd" }}{{ first . }}:{{ include "trivet.digest" (index . 1) }}{{ end }}
{{- define "trivet.int" }}{{ sub (first .) 1 }}{{ end }}
{{- define "trivet.same" }}{{ first . }}{{ end }}
{{- define "trivet.now" }}2001-02-03T04:05:06Z{{ end }}
{{- define "trivet.pem" }}{{ printf "-----BEGIN %[1]s-----\ntrivet.pem.%[2]s.%[3]s\n-----END %[1]s-----\n" .type .family .id }}{{ end }}
{{- define "trivet.key" }}
  {{- $types := dict "rsa" "RSA PRIVATE KEY" "dsa" "DSA PRIVATE KEY" "ecdsa" "EC PRIVATE KEY" "ed25519" "PRIVATE KEY" }}
  {{- include "trivet.pem" (dict "type" (get $types (first .)) "family" "${OF_KEYS}" "id" (first .)) }}
{{- end }}
{{- define "trivet.certificate" }}
  {{- $id := include "trivet.digest" . | trunc 16 }}
  {{- $inherited := toJson . | regexFind "trivet\\.pem\\.\\w+" | trimPrefix "trivet.pem." }}
  {{- $family := $inherited | default $id }}
  {{- $cert := include "trivet.pem" (dict "type" "CERTIFICATE" "family" $family "id" $id) }}
  {{- $key := include "trivet.pem" (dict "type" "RSA PRIVATE KEY" "family" $family "id" (print $id "key")) }}
  {{- dict "Cert" $cert "Key" $key | toJson }}
{{- end }}
{{- define "trivet.certificateForKey" }}
  {{- set (include "trivet.certificate" . | fromJson) "Key" (last .) | toJson }}
{{- end }}`;

const helper = (name: string, then = ''): Replacement => ({ pipeline: `include "trivet.${name}"${then}` });
const each = (names: string, replacement: Replacement): [string, Replacement][] =>
  names.split(' ').map((name) => [name, replacement]);

const TEXT_FUNCTIONS = 'randAlphaNum randAlpha randNumeric randAscii';

const REPLACEMENTS = new Map<string, Replacement>([
  ...each(TEXT_FUNCTIONS, helper('text')),
  ...each('genCA genSelfSignedCert genSignedCert', helper('certificate', ' | fromJson')),
  ...each('genCAWithKey genSelfSignedCertWithKey genSignedCertWithKey', helper('certificateForKey', ' | fromJson')),
  ...each('bcrypt encryptAES', helper('digest')),
  ['randBytes', helper('text', ' | b64enc')],
  // One below the least, so that it is never the same by chance.
  ['randInt', helper('int', ' | atoi')],
  ['genPrivateKey', helper('key')],
  ['htpasswd', helper('htpasswd')],
  ['shuffle', helper('same')],
  ['uuidv4', { expression: 'include "trivet.text" (list 36)' }],
  ['now', { expression: 'include "trivet.now" 0 | toDate "2006-01-02T15:04:05Z07:00"' }],
]);

export const STAND_INS: Variation = { rewriter: () => (name) => REPLACEMENTS.get(name), helpers: HELPERS };

/** Whether a chart has any such call, reached or not. */
export const makesUp = (files: ChartFiles, values: unknown): boolean =>
  variantOf(files, values, [STAND_INS], true).isChanged;

/** Go lists the keys of a map in an order of chance. Any order is right, so every rendering gets the same. */
export const SORTED_KEYS: Variation = {
  rewriter: () => (name) => (name === 'keys' ? helper('keys', ' | fromJsonArray | toStrings') : undefined),
  helpers: `{{- define "trivet.keys" }}
  {{- $all := list }}{{ range . }}{{ $all = concat $all (keys (default dict .) | sortAlpha) }}{{ end }}{{ $all | default list | toJson }}
{{- end }}`,
};

/** Replaces the calls that make random text. Each is told its number, counted through the chart. */
function forEachTextCall(replace: (call: number) => string | undefined, others: Variation['rewriter']): Variation {
  const rewriter: Variation['rewriter'] = () => {
    let calls = 0;
    const other = others();
    return (name) => {
      if (!TEXT_FUNCTIONS.split(' ').includes(name) && name !== 'uuidv4') return other(name);
      const text = replace(calls++);
      if (text === undefined) return undefined;
      const expression = `include "trivet.same" (list ${goExpression(text)})`;
      return name === 'uuidv4' ? { expression } : { pipeline: `and false | default (${expression})` };
    };
  };
  return { rewriter, helpers: HELPERS };
}

/** Like the stand-ins, but random text is the number of the call that makes it. */
export const NUMBERED = forEachTextCall((call) => `q${call}q`, STAND_INS.rewriter);

export const callNumberIn = (text: string): number | undefined =>
  /^q\d+q$/i.test(text) ? Number(text.slice(1, -1)) : undefined;

/** The real functions, but the calls with these numbers give these texts. */
export const pinning = (texts: ReadonlyMap<number, string>): Variation =>
  forEachTextCall(
    (call) => texts.get(call),
    () => () => undefined,
  );
