import type { Expr, JsonObject, Path, Site } from '@trivet/tracking';
import type { Definition } from './definition.js';
import type { Readiness } from './readiness/rule.js';
import type { JsonSchema } from './schema/json-schema.js';

/** A Kubernetes object as plain data. */
export interface Manifest extends JsonObject {
  apiVersion: string;
  kind: string;
  metadata: JsonObject & {
    name: string;
    namespace?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
}

/** What tells one object in a cluster from every other. `group` is empty for the core group. */
export interface Identity {
  readonly group: string;
  readonly kind: string;
  readonly namespace?: string | undefined;
  readonly name: string;
}

/** What is known of a kind. */
export interface KindInfo {
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespaced: boolean;
  /** Nothing says whether it is namespaced, so it is taken to be. */
  readonly isScopeAssumed?: true | undefined;
  readonly plural?: string | undefined;
  /** The OpenAPI schema of a whole object, with references resolved. */
  readonly schema?: (() => JsonSchema) | undefined;
}

/** One use of a composition. */
export interface Instance {
  readonly name: string;
  /** Defaults to `default`. A cluster-scoped composition has none, and ignores this. */
  readonly namespace?: string | undefined;
  readonly labels?: Readonly<Record<string, string>> | undefined;
  readonly annotations?: Readonly<Record<string, string>> | undefined;
  readonly spec?: unknown;
  /** The UID of its custom resource, for `self.uid`. Without one, a body that reads that is refused. */
  readonly uid?: string | undefined;
}

/** The instance's own fields. They are literals, unless the trace is symbolic. */
export interface SelfExprs {
  readonly name: Expr;
  readonly namespace: Expr;
  readonly labels: Expr;
  readonly annotations: Expr;
  /** Absent where the instance is no custom resource. */
  readonly uid?: Expr | undefined;
}

/** A `when` or an `each` around a declaration, whose input is not known while the body runs. */
export type Frame =
  | {
      readonly kind: 'when';
      readonly test: Expr;
      /** The body's own control flow keeps readers inside this condition, so linking need not. */
      readonly proven?: true;
    }
  | { readonly kind: 'each'; readonly variable: string; readonly list: Expr };

export interface Declared {
  /**
   * The id path joined by `/`, such as `db/password`; `%` and `/` within a step are percent-encoded.
   * Under an `each` over a Pending list it is a pattern, such as `workers/*`, and each member has its own id.
   */
  readonly id: string;
  /** The steps of the id path. */
  readonly steps: readonly Expr[];
  /** Outermost first. */
  readonly frames: readonly Frame[];
  readonly template: Expr;
  /** Ids of declarations that must be ready first. */
  readonly dependsOn: readonly string[];
  readonly site: Site;
  /** What libraries have set with a `metadataKey`, on its way to the store. */
  readonly attached?: ReadonlyMap<string, unknown> | undefined;
}

/** An object that the composition owns. */
export interface ResourceDeclaration extends Declared {
  readonly role: 'resource';
  readonly type: KindInfo;
  readonly readiness: Readiness;
  readonly keep: boolean;
  /** All options as given, for those that only one back end knows. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Set by `generatedSecret`: the keys that get a random value of this length. */
  readonly generated?: { readonly keys: readonly string[]; readonly length: number } | undefined;
}

/** An object that is only read. With `many`, it is a list: the template's `metadata.labels` select it. */
export interface ExternalDeclaration extends Declared {
  readonly role: 'external';
  readonly type: KindInfo;
  readonly readiness: Readiness;
  readonly many: boolean;
}

/** Something that only one back end can do. Its template is its input, and that back end supplies its result. */
export interface ExtensionDeclaration extends Declared {
  readonly role: 'extension';
  readonly backend: string;
  /** The name of the call that made it, for messages. */
  readonly feature: string;
  readonly payload: unknown;
  /** Its result is masked like a Secret's values. */
  readonly secret: boolean;
  /** Why readers wait when the result, or a field of it, is missing. Without this, they go on without the value. */
  readonly lacks: string | undefined;
}

export type Declaration = ResourceDeclaration | ExternalDeclaration | ExtensionDeclaration;

/** Why one declaration refers to the declaration `source`. */
export interface Edge {
  readonly source: string;
  /** `declared` is a read of a value that the composition set itself. It alone neither waits nor orders. */
  readonly cause: 'read' | 'declared' | 'readiness' | 'dependsOn' | 'namespace' | 'definition';
  /** The field of the source that is read. */
  readonly path: Path;
  /** The field of the reader that needs it. Empty for a condition, a list or an ordering. */
  readonly field: Path;
}

/** A declaration of a Kubernetes object. */
export type ObjectDeclaration = ResourceDeclaration | ExternalDeclaration;

/** A declared value that was handed on as final while the body still ran. */
export interface Assumption {
  readonly expr: Expr;
  readonly value: unknown;
  readonly site: Site;
}

/** A traced composition. It is immutable, so it can be cached and evaluated many times. */
export interface Graph {
  readonly definition: Definition;
  /** By id, each after those that it depends on. */
  readonly declarations: ReadonlyMap<string, Declaration>;
  /** The ids that each declaration waits for, ready for `schedule`. */
  readonly dependencies: ReadonlyMap<string, readonly string[]>;
  /** Why the declaration `id` refers to others. */
  edgesOf(id: string): readonly Edge[];
  readonly status: Expr;
  /** Whether an expression is computed from a Secret's values. */
  isSecret(expr: Expr): boolean;
  /** The values of the spec that are secret by their schema or their name. */
  readonly secrets?: readonly string[] | undefined;
  /** What the user should know, such as what a chart was made to assume about the cluster. */
  readonly notes?: readonly string[] | undefined;
  /** Where the composition was defined. */
  readonly site: Site;
}
