import { describe, type Expr, locate, type Site, TrivetError } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { isNamed, type Named } from '../expr/naming.js';
import { op } from '../expr/operations.js';
import { printCall } from './calls.js';
import { printCollect, printList } from './lists.js';
import { printChoice, printOrElse, truthOf } from './logic.js';
import { printObject } from './maps.js';
import { printPath } from './paths.js';
import { setAside } from './sharing.js';
import { printTemplate } from './strings.js';
import { ABSENT, and, type Cel, constant, present, TRUE } from './syntax.js';

export interface Binding extends Cel {
  /** The map whose key this is. */
  readonly keyOf?: Expr | undefined;
  /** The list whose item this is. */
  readonly itemOf?: Expr | undefined;
  /** It is plain JSON at run time, whatever its declared type. */
  readonly isRaw?: boolean;
}

/** How expressions see the rest of the definition. */
export interface Surroundings {
  /** The object of the declaration `id`, or its list if it is an external one. */
  resource(id: string, printer: Printer): Cel;
  readiness(id: string, printer: Printer): Cel;
  /** Names that a variable must not take. */
  isTaken(name: string): boolean;
  /** The translations of each named expression, by the bindings that they were made with. */
  readonly printed: WeakMap<Expr, Map<string, Cel>>;
}

interface State {
  readonly facts: Facts;
  readonly bindings: ReadonlyMap<string, Binding>;
  /** The CEL variables in scope. */
  readonly names: readonly string[];
  /** A missing field of a resource is absent, and not something to wait for. */
  readonly isLenient: boolean;
  /** The fields that are read hold no null, though they have no schema that says so. */
  readonly hasNoNulls?: boolean;
  readonly id: string | undefined;
  readonly site: Site | undefined;
  /** The line of the innermost call that is being printed. It says more than that of the resource. */
  readonly computedAt?: Site;
}

/** Prints expressions as CEL at one place in a definition. Immutable. */
export class Printer {
  constructor(
    readonly around: Surroundings,
    readonly state: State,
  ) {}

  with(changes: Partial<State>): Printer {
    return new Printer(this.around, { ...this.state, ...changes });
  }

  given(test: Expr, holds = true): Printer {
    return this.with({ facts: this.state.facts.given(test, holds) });
  }

  /** A name like `wanted` that shadows nothing: kro would miss a dependency on a shadowed id. */
  fresh(wanted: string): string {
    const isFree = (name: string): boolean => !this.state.names.includes(name) && !this.around.isTaken(name);
    let name = wanted;
    for (let count = 2; !isFree(name); count++) name = `${wanted}${count}`;
    return name;
  }

  bind(variable: string, value: Binding, name = value.text): Printer {
    const { bindings, facts, names } = this.state;
    return this.with({
      bindings: new Map(bindings).set(variable, value),
      facts: facts.without(variable, value.itemOf),
      names: [...names, name],
    });
  }

  refuse(problem: string, fix: string): never {
    const { id, site, computedAt } = this.state;
    throw new TrivetError('untraceable', problem, { fix, id, source: locate(computedAt) ?? locate(site) });
  }

  /** A CEL condition that is true where JavaScript takes `expr` to be truthy. */
  truth(expr: Expr): Cel {
    return setAside(truthOf(this, expr));
  }

  print(expr: Expr): Cel {
    const cel = isNamed(expr) ? this.named(expr) : this.translate(expr);
    return cel.has ? { ...setAside(cel), has: setAside(cel.has) } : setAside(cel);
  }

  /** The content of a named expression is translated once, with the facts that it was computed under. */
  private named(expr: Named): Cel {
    const { bindings, isLenient, id } = this.state;
    const isUsed = ([name]: [string, Binding]): boolean =>
      name !== 'instance' && (expr.readsResources || expr.variables.has(name));
    const key = JSON.stringify([id, isLenient, [...bindings].filter(isUsed).map(([name, { text }]) => [name, text])]);
    const known = this.around.printed.get(expr) ?? new Map<string, Cel>();
    this.around.printed.set(expr, known);
    const cel = known.get(key) ?? this.with({ facts: expr.facts }).print(expr.args[0] as Expr);
    known.set(key, cel);
    return this.state.facts.truth(op('nullish', expr)) === false ? present(cel) : cel;
  }

  private translate(expr: Expr): Cel {
    switch (expr.kind) {
      case 'literal':
        return constant(expr.value);
      case 'excluded':
        return ABSENT;
      case 'group':
        return this.print(expr.value);
      case 'template':
        return printTemplate(this, expr);
      case 'variable':
      case 'member':
      case 'read':
        return printPath(this, expr);
      case 'array':
        return printList(this, expr.items);
      case 'object':
        return printObject(this, expr.fields);
      case 'collect':
        return printCollect(this, expr);
      case 'conditional':
        return printChoice(this, expr);
      case 'orElse':
        return printOrElse(this, expr);
      case 'ready':
        return expr.sources.map((source) => this.around.readiness(source, this)).reduce(and, TRUE);
      case 'call': {
        const cel = printCall(expr.site ? this.with({ computedAt: expr.site }) : this, expr);
        return cel.has && this.state.facts.truth(op('nullish', expr)) === false ? present(cel) : cel;
      }
      case 'lambda':
        return this.refuse(`${describe(expr)} is a function, not a value.`, 'Call it.');
    }
  }
}
