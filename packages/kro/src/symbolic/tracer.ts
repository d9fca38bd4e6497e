import { type SelfExprs, type Symbolic, Tracer } from '@trivet/core/tracing';
import { type Call, createRun, type Expr } from '@trivet/tracking';
import { operationNameOf } from './operations.js';

/** The tracer of a body that runs without a spec. */
export class SymbolicTracer extends Tracer {
  constructor(
    self: SelfExprs,
    host: Symbolic,
    private readonly compile: (call: Call) => Expr,
  ) {
    super(self, createRun(), host);
  }

  /** A call that has only a label, from `namedCall`, is the user's own function. It compiles as one of `derive` does. */
  override produce(expr: Expr): unknown {
    if (expr.kind !== 'call' || operationNameOf(expr)) return super.produce(expr);
    return super.produce(this.compile(expr));
  }
}
