// What counts as the same, between an object that kubectl applied and its twin that Trivet deployed.
import { isPlainObject } from '@trivet/core/data';

const LIST_KEYS = ['mountPath', 'port', 'containerPort', 'name'];

const isEmpty = (value) => value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

/** The live values of the fields that a manifest gives a value. A null or an empty placeholder gives none. */
export function declaredIn(live, manifest) {
  if (Array.isArray(manifest)) {
    const key = LIST_KEYS.find((name) => manifest[0]?.[name] !== undefined);
    const counterpart = (item, index) => (key ? live?.find((each) => each[key] === item[key]) : live?.[index]);
    return manifest.map((item, index) => declaredIn(counterpart(item, index), item));
  }
  if (!isPlainObject(manifest)) return live;
  const { stringData, ...rest } = manifest;
  const fields = Object.entries(stringData ? { ...rest, data: { ...rest.data, ...stringData } } : rest);
  const given = fields.filter(([key, value]) => !isEmpty(value) && key !== 'namespace');
  return Object.fromEntries(given.map(([key, value]) => [key, declaredIn(live?.[key], value)]));
}

/** What the server chooses anew for each object, and what each tool marks its own with. */
const INCIDENTAL =
  /^(nodePort|healthCheckNodePort|volumeName|nodeName|.*controller-uid|applyset\..*|kubectl\..*|deployment\..*|deprecated\..*|(pv|volume)\..*)$/;

function tidy(value) {
  if (typeof value === 'string') return value.replace(/^kube-api-access-.*|^127\.96\..*/, 'chosen');
  if (Array.isArray(value)) return value.map(tidy);
  if (!isPlainObject(value)) return value;
  // An unused default that kubectl leaves behind, and that an adoption removes with the rest of kubectl's fields.
  if (value.type === 'OnDelete') return { type: value.type };
  const fields = Object.entries(value).filter(([key]) => !INCIDENTAL.test(key));
  const tidied = fields.map(([key, field]) => [key, tidy(field)]);
  return Object.fromEntries(tidied.filter(([, field]) => field === '' || !isEmpty(field)));
}

/** All that an object says, apart from its status and what is incidental. Empty maps and lists count as absent. */
export function contentOf({ metadata: { labels, annotations }, status, ...content }) {
  return tidy({ ...content, labels, annotations });
}

/** The same as a diff shows it: of a Secret, only the keys. */
export function shownOf(object) {
  const content = contentOf(object);
  return object.kind === 'Secret' ? { ...content, data: Object.keys(content.data ?? {}).sort() } : content;
}
