import type { Declaration } from '@trivet/core/backend';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { fieldAt } from '@trivet/core/tracing';
import type { Expr, Site } from '@trivet/tracking';
import { code, identifier } from '../cel/code.js';
import { type Binding, Printer, type Surroundings } from '../cel/printer.js';
import { printPart } from '../cel/strings.js';
import { and, atom, binary, type Cel, dyn, embed, method, TRUE, variable } from '../cel/syntax.js';
import { BOOL, listOf, STRING, type Type, typeOf, UNKNOWN } from '../cel/types.js';
import { LIVE, mentions } from '../expr/operations.js';
import type { Traced } from '../symbolic/declarations.js';
import type { SymbolicGraph } from '../symbolic/trace.js';
import { Deletion, isLive } from './deletion.js';
import { isReserved, kroIds } from './ids.js';
import { isLoop, optionalCollections } from './layout.js';
import { ALWAYS_SET, HAS_GENERATION, readinessOf } from './readiness.js';
import { schemaOf } from './schemas.js';

/** kro wants to know that a condition is a boolean before it runs. */
export const condition = (test: Cel): string => embed(test.isDyn ? binary(test, '==', TRUE) : test);

/** The declarations as kro's nodes: what each is called, and whether that name stands for an object or a list. */
export class Nodes implements Surroundings {
  readonly ids: ReadonlyMap<string, string>;
  readonly deletion: Deletion;
  readonly printed = new WeakMap<Expr, Map<string, Cel>>();
  private readonly optional: ReadonlySet<string>;
  private readonly bindings: ReadonlyMap<string, Binding>;
  private readonly taken: ReadonlySet<string>;

  constructor(readonly traced: SymbolicGraph) {
    this.ids = kroIds([...traced.graph.declarations.values()]);
    this.optional = optionalCollections(traced);
    this.deletion = new Deletion(traced.graph);
    this.bindings = new Map([['instance', variable('schema', typeOf(traced.facts.instance))]]);
    this.taken = new Set(this.ids.values());
  }

  printer(id: string | undefined, site: Site): Printer {
    return new Printer(this, {
      facts: this.traced.facts,
      bindings: this.bindings,
      names: [],
      isLenient: false,
      id,
      site,
    });
  }

  isId(name: string): boolean {
    return this.taken.has(name);
  }

  isTaken(name: string): boolean {
    return this.isId(name) || isReserved(name);
  }

  /** How many of a declaration's frames become its `includeWhen`. The rest become its `forEach`. */
  includedBy({ id, role, frames }: Declaration): number {
    if (this.optional.has(id)) return 0;
    const end = frames.findIndex((frame) => frame.kind === 'each' || (role !== 'external' && isLive(frame.test)));
    return end < 0 ? frames.length : end;
  }

  isList(declaration: Declaration): boolean {
    return (
      this.includedBy(declaration) < declaration.frames.length || (declaration.role === 'external' && declaration.many)
    );
  }

  private node(id: string): { declaration: Declaration; type: Type; cel: Cel } {
    const declaration = this.traced.graph.declarations.get(id) as Declaration;
    const schema = schemaOf(declaration);
    const type = schema ? typeOf(schema) : UNKNOWN;
    return { declaration, type, cel: variable(this.ids.get(id) ?? id, this.isList(declaration) ? listOf(type) : type) };
  }

  /** Of a collection, the members for the items that the reader is at. They are known by their names. */
  private members(declaration: Declaration, all: Cel, printer: Printer): Cel {
    const loops = declaration.frames.filter(isLoop);
    if (loops.length === 0 || !loops.every((loop) => printer.state.bindings.has(loop.variable))) return all;
    const name = printer.fresh('made');
    const inner = printer.with({ names: [...printer.state.names, name] });
    const tests = ['name', 'namespace'].flatMap((key) => {
      const wanted = fieldAt(declaration.template, ['metadata', key]);
      const varies = key === 'name' || loops.some((loop) => mentions(wanted, loop.variable));
      return varies
        ? binary(atom(code`${identifier(name)}.metadata.${key}`, STRING), '==', printPart(inner, wanted))
        : [];
    });
    return method(all, 'filter', all.type, name, tests.reduce(and));
  }

  resource(id: string, printer: Printer): Cel {
    const { declaration, type, cel } = this.node(id);
    if (declaration.role === 'external' && declaration.many) {
      const name = printer.fresh('found');
      return method(
        cel,
        'sortBy',
        cel.type,
        name,
        `${name}.metadata.?namespace.orValue("") + " " + ${name}.metadata.name`,
      );
    }
    if (!this.isList(declaration)) return cel;
    const members = this.members(declaration, cel, printer);
    const object = atom(code`${members}[0]`, type);
    if (!printer.state.isLenient || printer.state.id !== undefined) return object;
    // The status is written even while a collection lacks some of its members.
    const optional = code`${members}[?0]`;
    return { ...object, optional, has: atom(code`${optional}.hasValue()`, BOOL) };
  }

  /** The conditions under which `object`, of `declaration`, is ready. */
  conditions(declaration: Declaration, object: Binding, printer: Printer): Cel[] {
    const inner = printer.with({ site: declaration.site, id: declaration.id }).bind(LIVE, object);
    const isBuiltInKind = declaration.role !== 'extension' && isBuiltIn(declaration.type.apiVersion);
    const alwaysSet = isBuiltInKind ? [...HAS_GENERATION, ...ALWAYS_SET] : HAS_GENERATION;
    const sure = alwaysSet.reduce((all, test) => all.given(test, false), inner.with({ hasNoNulls: true }));
    const { table, custom } = readinessOf(declaration);
    return [...table.map((test) => sure.truth(test)), ...(custom ? [inner.truth(custom)] : [])].filter(
      (test) => test !== TRUE,
    );
  }

  readyWhen(declaration: Traced & { role: 'resource' | 'external' }): string[] {
    const { type, cel } = this.node(declaration.id);
    // Collections of different kinds wrongly share one type for `each`.
    const live = this.isList(declaration) ? dyn(variable('each', type)) : cel;
    const printer = this.printer(declaration.id, declaration.site).with({ bindings: new Map() });
    return this.conditions(declaration, { ...live, isRaw: true }, printer).map(condition);
  }

  readiness(id: string, printer: Printer): Cel {
    const { declaration, type, cel } = this.node(id);
    if (!this.isList(declaration)) {
      const tests = this.conditions(declaration, cel, printer);
      return tests.length > 0 ? tests.reduce(and) : atom(code`has(${dyn(cel)}.metadata)`, BOOL);
    }
    const each = variable(printer.fresh('one'), type);
    return method(
      this.members(declaration, cel, printer),
      'all',
      BOOL,
      each,
      this.conditions(declaration, each, printer).reduce(and, TRUE),
    );
  }
}
