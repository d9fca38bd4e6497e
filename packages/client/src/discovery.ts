import { hasStatus } from './errors.js';
import type { Scope, Transport } from './transport.js';
import type { TypeRef } from './types.js';

/** A kind as the server serves it. */
export interface ApiResource extends TypeRef {
  readonly plural: string;
  readonly namespaced: boolean;
  readonly verbs: readonly string[];
}

interface ResourceList {
  resources?: { name: string; kind: string; namespaced: boolean; verbs?: string[] }[];
}

interface Group {
  versions: { groupVersion: string }[];
}

export function prefixOf(apiVersion: string): string {
  return `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion.split('/').map(encodeURIComponent).join('/')}`;
}

/**
 * Asks about one group version at a time, when it is first needed, so that a large cluster or a broken aggregated
 * API costs nothing. Only kinds that exist are remembered: a miss asks again, and so finds a new CRD.
 */
export class Discovery {
  readonly #known = new Map<string, ApiResource[]>();
  readonly #asking = new WeakMap<Scope, Map<string, Promise<ApiResource[]>>>();

  constructor(private readonly transport: Transport) {}

  async find({ apiVersion, kind }: TypeRef, scope: Scope): Promise<ApiResource | undefined> {
    const matches = (resource: ApiResource): boolean => resource.kind === kind;
    return this.#known.get(apiVersion)?.find(matches) ?? (await this.#ask(apiVersion, scope)).find(matches);
  }

  /** The kinds of one group, or of all, each once and at its preferred version. Never cached. */
  async kinds(scope: Scope, group?: string): Promise<ApiResource[]> {
    const { groups } = await this.transport.json<{ groups: (Group & { name: string })[] }>({ path: '/apis' }, scope);
    const wanted = [{ name: '', versions: [{ groupVersion: 'v1' }] }, ...groups].filter(
      ({ name }) => group === undefined || name === group,
    );
    const found = wanted.map(async ({ versions }) => {
      const all = (await Promise.all(versions.map(({ groupVersion }) => this.#ask(groupVersion, scope)))).flat();
      return all.filter((resource) => all.find(({ kind }) => kind === resource.kind) === resource);
    });
    return (await Promise.all(found)).flat();
  }

  forget(apiVersion: string): void {
    this.#known.delete(apiVersion);
  }

  // Shared within a scope only, since one operation's abort must not fail another's lookup.
  #ask(apiVersion: string, scope: Scope): Promise<ApiResource[]> {
    const asking = this.#asking.get(scope) ?? new Map<string, Promise<ApiResource[]>>();
    const answer = asking.get(apiVersion) ?? this.#fetch(apiVersion, scope).finally(() => asking.delete(apiVersion));
    this.#asking.set(scope, asking.set(apiVersion, answer));
    return answer;
  }

  async #fetch(apiVersion: string, scope: Scope): Promise<ApiResource[]> {
    const list = await this.transport.json<ResourceList>({ path: prefixOf(apiVersion) }, scope).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
    });
    const resources = (list?.resources ?? [])
      .filter(({ name }) => !name.includes('/'))
      .map(({ name, kind, namespaced, verbs = [] }) => ({ apiVersion, kind, plural: name, namespaced, verbs }));
    this.#known.set(apiVersion, resources);
    return resources;
  }
}
