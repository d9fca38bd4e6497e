import { setMaxListeners } from 'node:events';
import { type ApiResource, type Discovery, prefixOf } from './discovery.js';
import { ClientError, hasStatus } from './errors.js';
import type { Request, Scope, Transport } from './transport.js';
import { type KubeObject, type ObjectList, type ObjectRef, refOf, type Selector, type TypeRef } from './types.js';
import { follow, type WatchEvent } from './watch.js';

export interface ApplyOptions {
  readonly fieldManager: string;
  /** Take fields that another manager owns, instead of failing with 409. */
  readonly force?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
}

export interface PatchOptions {
  /** Default `merge`. */
  readonly type?: 'merge' | 'json' | 'strategic-merge';
  readonly subresource?: string;
  readonly fieldManager?: string;
  readonly dryRun?: boolean | undefined;
}

export interface DeleteOptions {
  /** Fail with 409 unless the object is still this one, or still at this version. */
  readonly preconditions?: { readonly uid?: string | undefined; readonly resourceVersion?: string | undefined };
  /** Default `Background`, for every kind. */
  readonly propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  readonly gracePeriodSeconds?: number;
}

interface Page {
  items: KubeObject[] | null;
  metadata: { resourceVersion: string; continue?: string };
}

const PAGE_SIZE = 2000;
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,application/json';

/** A connection to one cluster. Objects go out and come back as plain JSON. Make one with `createClient`. */
export class Client {
  constructor(
    private readonly transport: Transport,
    private readonly discovery: Discovery,
    private readonly scope: Scope,
  ) {}

  /** The context's namespace, else `default`. */
  get namespace(): string {
    return this.transport.target.namespace;
  }

  get server(): string {
    return this.transport.target.server.href.replace(/\/$/, '');
  }

  /** The same connection under another signal or warning handler. */
  with(scope: Scope): Client {
    if (scope.signal) setMaxListeners(0, scope.signal);
    return new Client(this.transport, this.discovery, { ...this.scope, ...scope });
  }

  /** Sends any request, with retries. The type of the answer is the caller's claim. */
  request<Body = unknown>(request: Request): Promise<Body> {
    return this.transport.json(request, this.scope);
  }

  /** How the server serves a kind, or nothing if it does not. */
  resource(type: TypeRef): Promise<ApiResource | undefined> {
    return this.discovery.find(type, this.scope);
  }

  /** The kinds of one API group, or of all, each at its preferred version. */
  resources(group?: string): Promise<ApiResource[]> {
    return this.discovery.kinds(this.scope, group);
  }

  /** Gives nothing if the object does not exist. */
  async get(ref: ObjectRef): Promise<KubeObject | undefined> {
    if (this.scope.cache) return this.scope.cache(ref);
    return this.request<KubeObject>({ path: await this.#objectPath(ref) }).catch(unlessMissing);
  }

  /** Gives every match, from one consistent snapshot. */
  async list(selector: Selector, { metadataOnly = false } = {}): Promise<ObjectList> {
    const { path, query } = await this.#collection(selector);
    const accept = metadataOnly ? METADATA_ONLY : undefined;
    const read = async (limit: number | undefined): Promise<ObjectList> => {
      const items: KubeObject[] = [];
      for (let next: string | undefined; ; ) {
        const page = await this.request<Page>({ path, accept, query: { ...query, limit, continue: next } });
        // Items of built-in kinds do not say what they are.
        for (const item of page.items ?? []) {
          items.push(Object.assign(item, { apiVersion: selector.apiVersion, kind: selector.kind }));
        }
        next = page.metadata.continue;
        if (!next) return { items, resourceVersion: page.metadata.resourceVersion };
      }
    };
    return read(PAGE_SIZE).catch((error: unknown) => {
      // The snapshot expired between two pages. One page without a limit cannot.
      if (hasStatus(error, 410)) return read(undefined);
      if (!hasStatus(error, 404)) throw error;
      this.discovery.forget(selector.apiVersion);
      throw unknownKind(selector);
    });
  }

  /**
   * Lists, then reports each change, and resolves once `signal` aborts. It resumes after a cut connection, an expired
   * version or a restart, and polls when it may list but not watch. `since`, a list's version, skips the first list.
   */
  async watch(
    selector: Selector,
    onEvent: (event: WatchEvent) => void,
    { signal = this.scope.signal, since }: { readonly signal?: AbortSignal; readonly since?: string | undefined } = {},
  ): Promise<void> {
    const client = this.with({ signal });
    try {
      const source = { request: await client.#collection(selector), list: () => client.list(selector), since };
      await follow(this.transport, client.scope, source, onEvent);
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  }

  /** Server-side apply. */
  async apply(object: KubeObject, { fieldManager, force, dryRun }: ApplyOptions): Promise<KubeObject> {
    return this.request({
      method: 'PATCH',
      path: await this.#objectPath(refOf(object)),
      query: { fieldManager, force: force || undefined, dryRun: dryRun ? 'All' : undefined },
      contentType: 'application/apply-patch+yaml',
      body: object,
    });
  }

  /** Fails with 409 if the object exists, which may be from this call's own first attempt. */
  async create(object: KubeObject, { dryRun = false } = {}): Promise<KubeObject> {
    const { path } = await this.#collection({
      ...refOf(object),
      namespace: object.metadata.namespace ?? this.namespace,
    });
    return this.request({ method: 'POST', path, query: { dryRun: dryRun ? 'All' : undefined }, body: object });
  }

  /** Overwrites an object. With `metadata.resourceVersion`, fails with 409 if it has changed since. */
  async update(object: KubeObject, { dryRun = false } = {}): Promise<KubeObject> {
    const path = await this.#objectPath(refOf(object));
    return this.request({ method: 'PUT', path, query: { dryRun: dryRun ? 'All' : undefined }, body: object });
  }

  async patch(ref: ObjectRef, patch: unknown, options: PatchOptions = {}): Promise<KubeObject> {
    const { type = 'merge', subresource, fieldManager, dryRun } = options;
    return this.request({
      method: 'PATCH',
      path: (await this.#objectPath(ref)) + (subresource ? `/${encodeURIComponent(subresource)}` : ''),
      query: { fieldManager, dryRun: dryRun ? 'All' : undefined },
      contentType: `application/${type}-patch+json`,
      body: patch,
    });
  }

  /** Starts a deletion. Gives the object if it may linger, as it does behind a finalizer, and nothing once it is gone. */
  async delete(ref: ObjectRef, options: DeleteOptions = {}): Promise<KubeObject | undefined> {
    const body = { propagationPolicy: 'Background', ...options };
    const path = await this.#objectPath(ref);
    const answer = await this.request<KubeObject>({ method: 'DELETE', path, body }).catch(unlessMissing);
    return answer?.kind === 'Status' ? undefined : answer;
  }

  /** Closes the sockets, for every client that shares them. Idle ones do not keep a process alive. */
  close(): void {
    this.transport.close();
  }

  async #collection(type: Selector): Promise<Request> {
    const { namespace, labelSelector, fieldSelector } = type;
    const resource = await this.resource(type);
    if (!resource) throw unknownKind(type);
    const within = resource.namespaced && namespace !== undefined ? `/namespaces/${segment(namespace)}` : '';
    return {
      path: `${prefixOf(type.apiVersion)}${within}/${resource.plural}`,
      query: { labelSelector, fieldSelector },
    };
  }

  async #objectPath({ apiVersion, kind, name, namespace }: ObjectRef): Promise<string> {
    const { path } = await this.#collection({ apiVersion, kind, namespace: namespace || this.namespace });
    return `${path}/${segment(name)}`;
  }
}

function unlessMissing(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
}

/** An empty name would address the whole collection, and a DELETE would empty it. */
function segment(name: string): string {
  if (name && !/^\.\.?$|[/%]/.test(name)) return encodeURIComponent(name);
  const fix = 'Give a name that is not empty and has no "/" or "%".';
  throw new ClientError('invalid-option', `${JSON.stringify(name)} cannot name an object or a namespace.`, fix);
}

function unknownKind({ apiVersion, kind }: TypeRef): ClientError {
  const fix = 'Check the kind and its version, or install its CustomResourceDefinition.';
  return new ClientError('unknown-kind', `The cluster does not serve ${kind} in ${apiVersion}.`, fix);
}
