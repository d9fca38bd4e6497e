import { type SelfExprs, type Symbolic, Tracer } from '@trivet/core/tracing';
import { type Call, createRun, type Expr, type Site } from '@trivet/tracking';
import { isSymbolic, operationNameOf, siteNow } from '../expr/operations.js';
import { contentAt } from '../values/contents.js';
import { Declarations, guardOf } from './declarations.js';

/** What the tracer asks of the rest of the trace. */
export interface TracerHost extends Symbolic {
  /** What a call of the user's own function comes to. */
  compileCall(call: Call): Expr;
  /** A field of a symbolic value. `result` is the plain field access. */
  read(object: Expr, key: string | number, result: Expr): unknown;
  decide(test: Expr): boolean;
}

/** The tracer of a body that runs without a spec. */
export class SymbolicTracer extends Tracer {
  override readonly declarations = new Declarations();

  constructor(
    self: SelfExprs,
    private readonly host: TracerHost,
  ) {
    super(self, createRun(), host);
  }

  /** A call that has only a label, from `namedCall`, is the user's own function. It compiles as one of `derive` does. */
  override produce(expr: Expr): unknown {
    if (expr.kind !== 'call' || operationNameOf(expr)) return super.produce(expr);
    return super.produce(this.host.compileCall(expr));
  }

  override nextSite(): Site {
    return siteNow();
  }

  protected override access(object: Expr, key: string | number, result: Expr): unknown {
    const checked = super.access(object, key, result);
    return contentAt(object) || isSymbolic(object) ? this.host.read(object, key, result) : checked;
  }

  /** An id is free again where the condition of the resource that has it does not hold. The two are merged later. */
  override claim(step: Expr, isScope?: boolean): string {
    const id = this.patternOf(step);
    const earlier = this.declarations.get(id);
    const isConstant = [...this.steps, step].every(({ kind }) => kind === 'literal');
    if (earlier && isConstant && !this.host.decide(guardOf(earlier, this.frames.length))) this.declarations.delete(id);
    return super.claim(step, isScope);
  }
}
