import { type Client, hasStatus, type KubeObject, type ObjectRef, refOf, type TypeRef } from '@trivet/client';
import type { JsonSchema } from '@trivet/core';
import { isBuiltIn, isSecretKind } from '@trivet/core/kubernetes';
import { groupBy } from '../group-by.js';
import { INSTANCE_LABEL, keyOf } from '../identity.js';
import { servedSchemaOf } from './served-schema.js';

/** After this many requests for objects of one kind, it is cheaper to list them. */
const FEW = 20;

/** The labelled objects of one kind. */
interface Shelf {
  readonly byIdentity: ReadonlyMap<string, KubeObject>;
  readonly byLabel: ReadonlyMap<string, KubeObject[]>;
}

export interface ReaderOptions {
  /** The key of a label that the objects of every instance have. */
  readonly label: string;
  /** Where the instances are, unless that is everywhere. */
  readonly namespace: string | undefined;
}

const kindKey = ({ apiVersion, kind }: TypeRef): string => `${apiVersion} ${kind}`;

function once<Value>(answers: Map<string, Value>, key: string, ask: () => Value): Value {
  const answer = answers.get(key) ?? ask();
  answers.set(key, answer);
  return answer;
}

/**
 * Reads for many instances at once. Each asks for its own objects as if it were alone, and once a kind has been asked
 * for often, one list answers for them all. It never asks again, so it serves one plan and is then thrown away.
 */
export class Reader {
  /** Its `get` reads through this. */
  readonly client: Client;
  readonly #requests = new Map<string, number>();
  readonly #shelves = new Map<string, Promise<Shelf | undefined>>();
  readonly #objects = new Map<string, Promise<KubeObject | undefined>>();
  readonly #schemas = new Map<string, Promise<unknown>>();
  readonly #groups = new Map<string, Promise<TypeRef[]>>();

  constructor(
    private readonly server: Client,
    private readonly options: ReaderOptions,
  ) {
    this.client = server.with({ cache: (ref) => this.#get(ref) });
  }

  /** The objects whose label has this value. The kind is as `groupKind` gives it. */
  async select(groupKind: string, namespaces: readonly string[], value: string): Promise<KubeObject[]> {
    const [kind, ...parts] = groupKind.split('.');
    const group = parts.join('.');
    const served = await once(this.#groups, group, () => this.server.resources(group));
    const type = served.find((each) => each.kind === kind);
    if (!type) return [];

    const { label, namespace: scope } = this.options;
    const isInScope = scope === undefined || namespaces.every((namespace) => namespace === scope);
    const shelf = isInScope ? await this.#shelfOf(type) : undefined;
    if (shelf) return shelf.byLabel.get(value) ?? [];

    const isNamespaced = (await this.server.resource(type))?.namespaced;
    const places = isNamespaced ? namespaces : [undefined];
    const selector = { apiVersion: type.apiVersion, kind: type.kind, labelSelector: `${label}=${value}` };
    const lists = await Promise.all(places.map((namespace) => this.server.list({ ...selector, namespace })));
    return lists.flatMap(({ items }) => items);
  }

  /** The schema of a custom kind. */
  async schemaOf({ apiVersion, kind }: TypeRef): Promise<JsonSchema | undefined> {
    if (isBuiltIn(apiVersion)) return undefined;
    const type = { apiVersion, kind };
    return (await once(this.#schemas, kindKey(type), () => servedSchemaOf(this.client, type))) as JsonSchema;
  }

  async #get(ref: ObjectRef): Promise<KubeObject | undefined> {
    const key = `${ref.apiVersion} ${keyOf(ref)}`;
    const asked = this.#objects.get(key);
    if (asked) return asked;
    const shelved = (await this.#shelfOf(ref))?.byIdentity.get(keyOf(ref));
    // What is not on the shelf may still exist, without the label.
    return shelved ?? once(this.#objects, key, () => this.server.get(ref));
  }

  #shelfOf(type: TypeRef): Promise<Shelf | undefined> | undefined {
    const key = kindKey(type);
    const requests = (this.#requests.get(key) ?? 0) + 1;
    this.#requests.set(key, requests);
    return requests > FEW ? once(this.#shelves, key, () => this.#list(type)) : undefined;
  }

  /** Gives nothing to a user who may not list the kind so widely. */
  async #list({ apiVersion, kind }: TypeRef): Promise<Shelf | undefined> {
    const { label, namespace } = this.options;
    // Records and revisions are Secrets too.
    const labels = isSecretKind({ apiVersion, kind }) ? [label, INSTANCE_LABEL] : [label];
    try {
      const lists = labels.map((labelSelector) => this.server.list({ apiVersion, kind, namespace, labelSelector }));
      const items = (await Promise.all(lists)).flatMap((list) => list.items);
      const byIdentity = new Map(items.map((object) => [keyOf(refOf(object)), object]));
      return { byIdentity, byLabel: groupBy(byIdentity.values(), ({ metadata }) => metadata.labels?.[label] ?? '') };
    } catch (error) {
      if (hasStatus(error, 403)) return undefined;
      throw error;
    }
  }
}
