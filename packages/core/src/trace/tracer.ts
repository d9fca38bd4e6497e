import {
  createRun,
  currentRun,
  describe,
  type Expr,
  type Host,
  here,
  locate,
  type Path,
  pending,
  type Run,
  raiseFence,
  refuse,
  type Site,
  toExpr,
} from '@trivet/tracking';
import { encodeStep } from '../identity.js';
import type { Assumption, Declaration, Frame, SelfExprs } from '../model.js';
import type { KindRules } from '../readiness/kind-rules.js';
import type { JsonSchema } from '../schema/json-schema.js';
import { checkRead } from './check-read.js';
import type { Inquirer } from './inquiry.js';

/** What a back end supplies to trace a body without knowing the spec. */
export interface Symbolic extends Host {
  /** The result of `fn` on `input`, as an expression. */
  derive(input: Expr, fn: (input: never) => unknown): Expr;
  /** `fn` for each item of a symbolic list. */
  loop(list: Expr, fn: (item: Expr) => unknown): Expr;
  /** A Pending that the user's code may assign into. */
  editable(expr: Expr): unknown;
  /** A whole template as data that the user's code may change. Without this, each unknown part is `editable`. */
  draft?(template: Expr): unknown;
  /** The list of those `handles` whose resources the spec does not leave out. */
  existing?(handles: readonly unknown[]): unknown[];
  /** An argument of a nested composition, with the default and the checks of its schema. */
  argument(value: Expr, schema: JsonSchema | undefined, field: Path): Expr;
}

export const tracerOf = (run: Run | undefined): Tracer | undefined => run?.owner as Tracer | undefined;

export function activeTracer(call: string): Tracer {
  const tracer = tracerOf(currentRun());
  if (tracer) return tracer;
  return refuse(
    'outside-body',
    `${call} was called outside the body of a composition.`,
    'Call it in the function that you pass to compose: not after an await, and not in a derive or readyWhen function.',
  );
}

/** An id step in a declaration's id: text as it is, and a pattern where it is not known. */
function showStep(step: Expr): string {
  if (step.kind === 'literal') return encodeStep(String(step.value));
  return step.kind === 'template' ? step.parts.map(showStep).join('') : '*';
}

/** What one run of a body has declared so far, and where in its scopes it is. */
export class Tracer {
  readonly declarations = new Map<string, Declaration>();
  steps: readonly Expr[] = [];
  frames: readonly Frame[] = [];
  /** The `readiness` of the definitions whose bodies are running. */
  kindRules: KindRules | undefined;
  /** Every id in use, of scopes too, in the order of declaration. */
  readonly ids: string[] = [];
  private readonly scopes = new Set<string>();
  /** What the ids in the current scope start with. */
  private prefix = '';
  private sites = 0;
  mostDeclarations: number | undefined;
  /** Absent unless the trace is for a cluster that can be asked. */
  inquirer: Inquirer | undefined;
  readonly assumptions: Assumption[] = [];
  /** What the user should know about this run. */
  readonly notes = new Set<string>();
  /** The keys that the body has read from `self`, and that `self` lacks, in order. */
  readonly unknownSelfKeys: string[] = [];

  constructor(
    readonly self: SelfExprs,
    readonly run: Run = createRun(),
    readonly symbolic?: Symbolic,
  ) {
    run.host = symbolic;
    run.access = (object, key, result) => this.access(object, key, result);
    run.owner = this;
  }

  /** Takes in a value from the user's code. Every argument of the authoring API passes through here. */
  capture(value: unknown): Expr {
    return toExpr(value);
  }

  /** Gives the user's code a new Pending. */
  produce(expr: Expr): unknown {
    return pending(expr);
  }

  /** The Pending for an unknown part of a draft. */
  editable(expr: Expr): unknown {
    return this.symbolic?.editable(expr) ?? pending(expr);
  }

  /** What the body gets for a key that `self` lacks. */
  readUnknownSelfKey(key: string): unknown {
    this.unknownSelfKeys.push(key);
    return undefined;
  }

  protected access(_object: Expr, _key: string | number, result: Expr): unknown {
    checkRead(result, this.declarations);
    return pending(result);
  }

  /** Adds the declaration for an id that was just claimed. `build` must not capture: a replay does not call it. */
  declare(build: () => Declaration): Declaration {
    if (this.declarations.size === this.mostDeclarations) {
      const problem = `The body declares more than the limit of ${this.mostDeclarations} resources.`;
      refuse('too-many-resources', problem, 'Bound the loop, or split the composition into several instances.');
    }
    const declaration = build();
    this.declarations.set(declaration.id, declaration);
    return declaration;
  }

  /** The site of a new declaration. */
  nextSite(): Site {
    return this.run.siteAt?.(this.sites++) ?? here();
  }

  /** The step that the user's `id` adds to the id path. */
  step(id: unknown): Expr {
    const step = this.capture(id);
    if (step.kind === 'literal' && typeof step.value === 'string' && step.value !== '') return step;
    if (step.kind !== 'literal' && this.symbolic?.isSymbolic(id)) return step;
    return refuse(
      'invalid-id',
      `An id must be a non-empty string that is known while the body runs, not ${describe(step)}.`,
      'Pass the id first: configMap("settings", { … }). Inside each, a fixed id is enough: the key is added to it.',
    );
  }

  protected patternOf(step: Expr): string {
    return this.prefix + showStep(step);
  }

  /** The id for `step` in the current scope. It is refused if it is taken. */
  claim(step: Expr, isScope = false): string {
    const pattern = this.patternOf(step);
    let id = pattern;
    for (let count = 2; this.declarations.has(id) || this.scopes.has(id); count++) {
      // Two computed ids may look alike and still differ. If their values collide, the evaluator says so.
      if (!this.symbolic || [...this.steps, step].every(({ kind }) => kind === 'literal')) this.refuseDuplicate(id);
      id = `${pattern}#${count}`;
    }
    if (isScope) this.scopes.add(id);
    this.ids.push(id);
    return id;
  }

  private refuseDuplicate(id: string): never {
    const first = locate(this.declarations.get(id)?.site);
    const where = first ? `, at ${first.file}:${first.line}` : '';
    refuse(
      'duplicate-id',
      `This id is already in use${where}.`,
      'Choose another id, or nest it with scope(id, …).',
      id,
    );
  }

  /** Forgets the ids claimed since `ids` had the length `mark`, and their declarations. */
  retract(mark: number): void {
    for (const id of this.ids.splice(mark)) {
      this.declarations.delete(id);
      this.scopes.delete(id);
    }
  }

  declaredSince(mark: number): Declaration[] {
    return this.ids
      .slice(mark)
      .map((id) => this.declarations.get(id))
      .filter((declaration) => declaration !== undefined);
  }

  /** Runs `fn` one step further down the id path. */
  under<Result>(step: Expr, fn: () => Result): Result {
    const { steps, prefix } = this;
    this.steps = [...steps, step];
    this.prefix = `${prefix}${showStep(step)}/`;
    try {
      return fn();
    } finally {
      this.steps = steps;
      this.prefix = prefix;
    }
  }

  /** Runs `fn` once, for a condition or a list that is not known yet. */
  inside(frame: Frame, fn: () => unknown): Expr {
    const outer = this.frames;
    const lower = raiseFence(this.run, () =>
      refuse(
        'conditional-effect',
        `This changes something outside a ${frame.kind} whose input is Pending, so the change would always happen, and once.`,
        `Return the value from the callback instead: const extra = ${frame.kind}(…).`,
      ),
    );
    this.frames = [...outer, frame];
    try {
      return this.capture(fn());
    } finally {
      this.frames = outer;
      lower();
    }
  }
}
