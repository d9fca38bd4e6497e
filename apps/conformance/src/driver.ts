import type { Client, ObjectRef } from '@trivet/client';
import type { Composition, JsonObject } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';

export interface Instance {
  readonly name: string;
  readonly namespace: string;
  readonly spec: object;
}

/** What all drivers of one run share. */
export interface Run {
  readonly client: Client;
  readonly kubeconfig: string | undefined;
  readonly context: string | undefined;
  /** For each wait. */
  readonly timeoutMs: number;
  readonly compositions: readonly Composition[];
}

/** A back end, as the suite sees it. */
export interface Driver {
  readonly name: string;
  /** The back ends that an instance passes through, unless that is just the one called `name`. */
  readonly uses?: readonly string[];
  /** The labels by which the back end says that it finds an instance's objects. */
  readonly selector: Backend['selector'];
  /** Matches the keys of the labels and annotations, and the finalizers, that the back end adds by itself. */
  readonly adds: RegExp;
  /** Gives the reason to skip if the back end's controller is not there. */
  open(run: Run): Promise<Session | { readonly skipped: string }>;
}

export interface Session {
  /** Throws a `TrivetError` if the back end refuses the composition. It touches no cluster. */
  check(composition: Composition, specs: readonly object[]): void;
  /** Creates or updates the instance, and waits until it is ready. */
  apply(composition: Composition, instance: Instance, specs: readonly object[]): Promise<Applied>;
  remove(composition: Composition, instance: Instance): Promise<void>;
  close(): Promise<void>;
}

export interface Applied {
  /** The custom resource that stands for the instance, if there is one. */
  readonly ref?: ObjectRef;
  /** Without the fields that the controller adds. */
  status(): Promise<JsonObject>;
}
