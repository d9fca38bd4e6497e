// Finds the names in an object that mean another object of the input.
import { isNamespaced } from '@trivet/core/kubernetes';
import type { Field, Item } from './item.js';

/** A text in which the names of other objects are cut out. */
export type Reference = readonly (string | Item)[];

/** By the end of a field's place. A `name` beside a `kind` needs no row. */
const KINDS_BY_PLACE: readonly [place: RegExp, kind: string][] = [
  [/\.namespace$/, 'Namespace'],
  [/\.serviceAccount(Name)?$|\.kubernetes\.io\/service-account\.name$/, 'ServiceAccount'],
  [/\.configMap(Ref|KeyRef)?\.name$/, 'ConfigMap'],
  [/(\.secret|[sS]ecretRef|\.secretKeyRef|[sS]ecrets\.\*)\.name$|\.secretName$/, 'Secret'],
  [/\.(service|backendRefs\.\*)\.name$|\.serviceName$/, 'Service'],
  [/\.parentRefs\.\*\.name$/, 'Gateway'],
  [/\.claimName$/, 'PersistentVolumeClaim'],
  [/\.volumeName$/, 'PersistentVolume'],
  [/\.storageClassName$/, 'StorageClass'],
  [/\.ingressClassName$/, 'IngressClass'],
  [/\.priorityClassName$/, 'PriorityClass'],
  [/\.runtimeClassName$/, 'RuntimeClass'],
  [/^spec\.policyName$/, 'ValidatingAdmissionPolicy'],
];

/** Where a program is told the address of another. */
const SETTINGS = /\.(env\.\*\.value|args\.\*|command\.\*)$|^data\./;

/**
 * A word, with what may show that it is a host. The groups look around the word without taking anything, and are:
 *
 * 1. the `//` before it, as in `http://cart`
 * 2. the namespace after it, as in `cart.shop.svc`
 * 3. the port after it, as in `cart:7070`
 * 4. the start of any other domain, as in `cart.example.com`, which shows that it is no Service
 */
const HOST = /(?<![\w.-])(?<=(\/\/)?)[a-z][a-z\d-]*(?![\w-])(?=(?:\.([a-z\d-]+)\.svc\b)|:(\d+)|(\.\w)?)/g;

function kindAt({ place, siblings }: Field): string | undefined {
  if (place.endsWith('.name') && typeof siblings.kind === 'string') return siblings.kind;
  return KINDS_BY_PLACE.find(([pattern]) => pattern.test(place))?.[1];
}

function servesPort({ object }: Item, port: string): boolean {
  const { ports } = (object.spec ?? {}) as { ports?: unknown };
  return Array.isArray(ports) && ports.some((each) => each?.port === Number(port));
}

export class References {
  readonly #byKindAndName = new Map<string, Item[]>();

  constructor(items: readonly Item[]) {
    for (const item of items) {
      const key = `${item.object.kind} ${item.object.metadata.name}`;
      this.#byKindAndName.set(key, [...(this.#byKindAndName.get(key) ?? []), item]);
    }
  }

  /** What a field of `holder` refers to, if anything. */
  at(field: Field, holder: Item): Reference | undefined {
    const { value, place, siblings } = field;
    if (typeof value !== 'string') return undefined;
    const home = holder.object.metadata.namespace;
    if (SETTINGS.test(place)) return this.#hostsIn(value, home);

    const kind = kindAt(field);
    const namespace = typeof siblings.namespace === 'string' ? siblings.namespace : home;
    const target = kind && this.#find(kind, value, namespace);
    return target && target !== holder ? [target] : undefined;
  }

  /** An object that names no namespace may be deployed to any. */
  #find(kind: string, name: string, namespace: string | undefined): Item | undefined {
    const candidates = this.#byKindAndName.get(`${kind} ${name}`) ?? [];
    const exact = candidates.find(({ object }) => object.metadata.namespace === namespace);
    const [only, second] = candidates;
    if (exact || !only || second) return exact;
    const isElsewhere = namespace && only.object.metadata.namespace && isNamespaced(only.object);
    return isElsewhere ? undefined : only;
  }

  /** A word alone is too often something else, and `redis:7` may be an image. So a port must be the Service's. */
  #hostsIn(text: string, home: string | undefined): Reference | undefined {
    const pieces: (string | Item)[] = [];
    let end = 0;
    for (const { 0: name, 1: slashes, 2: namespace, 3: port, 4: otherDomain, index } of text.matchAll(HOST)) {
      const service = this.#find('Service', name, namespace ?? home);
      if (!service || otherDomain) continue;
      if (!slashes && !namespace && !(port && servesPort(service, port))) continue;
      pieces.push(text.slice(end, index), service);
      end = index + name.length;
    }
    return pieces.length === 0 ? undefined : [...pieces, text.slice(end)];
  }
}
