// Code that runs for a condition or an item that is not known must not change a variable behind the runtime's back.
// So each assignment first hands over the variable, as two functions, together with its age. A variable cannot carry its
// age, but the scope that declares it can note when it was entered:
//
//   { let n = 0; n = 1 }    becomes    { const born = now(); let n = 0; assign(born, 'n', () => n, (v) => n = v)(n = 1) }
import type { AnyNode } from 'acorn';
import { type Code, js, own, quote } from './code.js';
import type { Scopes } from './scopes.js';
import { isFunction, namesIn, type Parents } from './tree.js';

/** The patterns that `node` assigns to. Giving a `var` its value counts, since the variable is there before. */
function targetsOf(node: AnyNode): readonly AnyNode[] {
  switch (node.type) {
    case 'AssignmentExpression':
    case 'ForInStatement':
    case 'ForOfStatement':
      return [node.left];
    case 'UpdateExpression':
      return [node.argument];
    case 'VariableDeclaration':
      return node.kind === 'var' ? node.declarations.map(({ id }) => id) : [];
    default:
      return [];
  }
}

const VALUE = own('value');

export class Variables {
  /** For each scope that has a variable which is assigned, the name of its time. */
  private readonly stamps = new Map<AnyNode, string>();
  private readonly assignments = new Map<AnyNode | undefined, { name: string; node: AnyNode }[]>();

  constructor(
    private readonly scopes: Scopes,
    parents: Parents,
  ) {
    for (const node of parents.keys()) {
      for (const name of targetsOf(node).flatMap(namesIn)) this.note(name, node);
    }
  }

  private note(name: string, node: AnyNode): void {
    const home = this.scopes.home(name, node.type.startsWith('For') ? Reflect.get(node, 'left') : node);
    const found = this.assignments.get(home) ?? [];
    found.push({ name, node });
    this.assignments.set(home, found);
    const scope = this.datingScope(name, node);
    if (scope && !this.stamps.has(scope)) this.stamps.set(scope, own(`born${this.stamps.size}`));
  }

  /** The scope whose time is the birth of `name`. Without one, as at the top of a file, it is older than everything. */
  private datingScope(name: string, from: AnyNode): AnyNode | undefined {
    const home = this.scopes.home(name, from);
    if (!home || ['Program', 'StaticBlock', 'ClassExpression'].includes(home.type)) return undefined;
    const body = isFunction(home) || home.type === 'CatchClause' ? home.body : undefined;
    // The time is noted in the body, which the parameters cannot see.
    if (body && from.start < body.start) return undefined;
    return home.type === 'CatchClause' ? body : home;
  }

  /** The nodes that assign the variable `name` of `scope`. */
  assignmentsOf(name: string, scope: AnyNode): AnyNode[] {
    return (this.assignments.get(scope) ?? []).filter((each) => each.name === name).map(({ node }) => node);
  }

  /** The statement with which `scope` notes its time, if it must. */
  stamp(scope: AnyNode): Code {
    const name = this.stamps.get(scope);
    return name ? js`const ${name} = @now(); ` : '';
  }

  /** `code`, which assigns the variables in `target`, after the runtime has been told of each. */
  announced(node: AnyNode, target: AnyNode, code: Code): Code {
    return namesIn(target).reduce((inner, name) => {
      const scope = this.datingScope(name, node);
      const birth = (scope && this.stamps.get(scope)) ?? '0';
      return js`@assign(${birth}, ${quote(name)}, () => ${name}, (${VALUE}) => ${name} = ${VALUE})(${inner})`;
    }, code);
  }
}
