// Crossplane's function protocol as plain data: a Struct is a JSON object, and an enum a word or a boolean.

export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export type Bytes = Readonly<Record<string, Uint8Array>>;

export interface Resource {
  readonly resource?: JsonObject;
  readonly connectionDetails?: Bytes;
  /** Absent when no step has an opinion. */
  readonly ready?: boolean;
}

export interface State {
  readonly composite?: Resource;
  /** An observed resource whose key is missing from the last step's desired state is deleted. */
  readonly resources?: Readonly<Record<string, Resource>>;
}

export type Capability = 'capabilities' | 'required-resources' | 'credentials' | 'conditions' | 'required-schemas';

/** The answers to requirements. A key without items means that nothing was found. */
export type Fetched = Readonly<Record<string, { readonly items?: readonly Resource[] }>>;

export interface Credentials {
  readonly credentialData?: { readonly data?: Bytes };
}

export interface FunctionRequest {
  readonly meta?: { readonly tag?: string; readonly capabilities?: readonly (Capability | undefined)[] };
  readonly observed?: State;
  /** What earlier steps of the pipeline want. */
  readonly desired?: State;
  readonly input?: JsonObject;
  readonly context?: JsonObject;
  readonly credentials?: Readonly<Record<string, Credentials>>;
  readonly requiredResources?: Fetched;
  /** The deprecated name of `requiredResources`. */
  readonly extraResources?: Fetched;
}

export interface ResourceSelector {
  readonly apiVersion: string;
  readonly kind: string;
  readonly matchName?: string;
  readonly matchLabels?: { readonly labels?: Readonly<Record<string, string>> };
  readonly namespace?: string;
}

export interface Result {
  readonly severity: 'fatal' | 'warning' | 'normal';
  readonly message: string;
  readonly reason?: string;
}

export interface Condition {
  readonly type: string;
  readonly status: 'True' | 'False' | 'Unknown';
  readonly reason: string;
  readonly message?: string;
}

export interface FunctionResponse {
  readonly meta: { readonly tag?: string; readonly ttl?: { readonly seconds: number } };
  readonly desired?: State;
  readonly results?: readonly Result[];
  readonly context?: JsonObject;
  readonly requirements?: {
    readonly resources?: Readonly<Record<string, ResourceSelector>>;
    readonly extraResources?: Readonly<Record<string, ResourceSelector>>;
  };
  readonly conditions?: readonly Condition[];
}
