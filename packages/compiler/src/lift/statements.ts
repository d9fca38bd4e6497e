import type {
  AnyNode,
  ForInStatement,
  ForOfStatement,
  SwitchStatement,
  TryStatement,
  VariableDeclaration,
} from 'acorn';
import { type Code, commas, copy, js, own, quote, swap, thunk } from './code.js';
import type { Context } from './context.js';
import { type Callback, type CountingHead, isLoop, type Jump, type Loop, unlabelled } from './flow.js';
import { shapeOf } from './patterns.js';

type ItemLoop = ForInStatement | ForOfStatement;

const EXIT = own('exit');
const ITEM = own('item');
const labelOf = (target: AnyNode): string => own(`at${target.start}`);

/** Rewrites statements, as `flow.ts` has planned. */
export class Statements {
  constructor(private readonly context: Context) {}

  rewrite(node: AnyNode): Code | undefined {
    const { flow } = this.context;
    const jump = flow.jumpOf(node);
    if (jump) return this.jump(jump, 0, Reflect.get(node, 'argument') ?? 'void 0');
    if (flow.isRunByRuntime(node)) return this.loopByRuntime(node);

    const code = this.inPlace(node);
    const whole: Callback = { node, part: 'whole' };
    return code && flow.hasCallback(whole) ? this.called(whole, js`@block(() => { ${code} })`) : code;
  }

  private inPlace(node: AnyNode): Code | undefined {
    const { patterns, variables } = this.context;
    if (isLoop(node)) return js`{ ${variables.stamp(node)}${labelOf(node)}: ${this.loop(node)} }`;
    switch (node.type) {
      case 'IfStatement':
        return swap(node, node.test, js`@test((${node.test}))`);
      case 'SwitchStatement':
        return this.switch(node);
      case 'TryStatement':
        return this.try(node);
      case 'LabeledStatement':
        // A loop gets a label of its own.
        return isLoop(unlabelled(node)) ? node.body : js`${labelOf(node)}: { ${node.body} }`;
      case 'ThrowStatement':
        return js`throw @thrown((${node.argument}));`;
      case 'VariableDeclaration':
        return this.isHoisted(node) ? this.assignments(node) : undefined;
      case 'VariableDeclarator':
        return node.init ? swap(node, node.init, patterns.unpacked(node.id, node.init)) : undefined;
      case 'BlockStatement':
        return [js`{ ${variables.stamp(node)}`, copy({ ...node, start: node.start + 1 })];
      default:
        return undefined;
    }
  }

  /** The code for a jump that has crossed `crossed` of its callbacks. */
  private jump({ id, keyword, target, crosses }: Jump, crossed: number, value: Code): Code {
    const left = crosses.length - crossed;
    if (left === 0) return keyword === 'return' ? js`return (${value});` : `${keyword} ${labelOf(target)};`;
    if (left === 1 && keyword === 'continue' && crosses.at(-1)?.node === target) return 'return;';
    return crossed === 0 ? js`return @exit(${quote(id)}, (${value}));` : `return ${EXIT};`;
  }

  /** `call`, which runs `callback`, followed by the jumps that came out of it. */
  private called({ node, part }: Callback, call: Code): Code {
    const { flow } = this.context;
    const jumps = flow.jumpsOutOf(node).flatMap((jump) => {
      const position = jump.crosses.findIndex((each) => each.node === node && each.part === part);
      const endsHere = jump.target === node && (jump.keyword === 'continue' || flow.isRunByRuntime(node));
      if (position < 0 || endsHere) return [];
      return [js` if (${EXIT}?.to === ${quote(jump.id)}) ${this.jump(jump, position + 1, `${EXIT}.value`)}`];
    });
    return jumps.length > 0 ? js`{ const ${EXIT} = ${call};${jumps} }` : js`{ ${call}; }`;
  }

  /** A loop that stays one. */
  private loop(node: Loop): Code {
    const body: Callback = { node, part: 'body' };
    return copy(node, (child) => {
      if (child === node.body) {
        return this.context.flow.hasCallback(body) ? this.called(body, js`@block(() => { ${child} })`) : undefined;
      }
      if (child === Reflect.get(node, 'test')) return js`@test((${child}))`;
      if (node.type !== 'ForInStatement' && node.type !== 'ForOfStatement') return undefined;
      return child === node.right ? this.itemsOf(node) : this.isHoisted(child) ? [' ', this.targetOf(node)] : undefined;
    });
  }

  private targetOf({ left }: ItemLoop): AnyNode {
    return left.type === 'VariableDeclaration' ? (left.declarations[0]?.id as AnyNode) : left;
  }

  /** What a loop that awaits or yields runs over. */
  private itemsOf(node: ItemLoop): Code {
    if (node.type === 'ForInStatement') return js` @plain((${node.right}), "for…in")`;
    if (node.await) return node.right;
    const target = this.targetOf(node);
    const shape = shapeOf(target);
    this.context.patterns.adopt(target);
    return js` @iterate(${commas(shape ? [node.right, quote(shape)] : [node.right])})`;
  }

  private loopByRuntime(node: AnyNode): Code {
    const head = this.context.flow.countingHead(node);
    const call = head ? this.countingLoop(node, head) : this.itemLoop(node as ItemLoop);
    return this.called({ node, part: 'body' }, js`${call}, ${quote(`break ${node.start}`)})`);
  }

  private countingLoop(node: AnyNode, { counter, start, operator, bound, step }: CountingHead): Code {
    const head = js`{ start: (${start}), operator: ${quote(operator)}, step: ${quote(step)}, bound: ${thunk(bound)} }`;
    return js`@forCount(${head}, (${counter.name}) => { ${Reflect.get(node, 'body')} }`;
  }

  private itemLoop(node: ItemLoop): Code {
    const { patterns, variables } = this.context;
    const { left, right, body } = node;
    const target = this.targetOf(node);
    const binding = js`${target} = ${patterns.unpacked(target, ITEM)}`;
    const isDeclared = left.type === 'VariableDeclaration' && left.kind !== 'var';
    const bound = isDeclared ? js`${left.kind} ${binding}` : js`void (${variables.announced(left, target, binding)})`;
    const items = node.type === 'ForInStatement' ? js`@keys((${right}))` : js`(${right})`;
    return js`@forOf(${items}, (${ITEM}) => { ${variables.stamp(node)}${bound}; { ${body} } }`;
  }

  /**
   * A `switch` compares by itself, where the runtime cannot see it. So `switch (a) { case b: … }` becomes
   * `switch (true) { case test(a === b): … }`, which still falls through and breaks as before.
   */
  private switch(node: SwitchStatement): Code {
    const subject = own(`subject${node.start}`);
    const cases = copy(node, (child) => {
      if (child.type !== 'SwitchCase') return 'true';
      if (!child.test) return child;
      const test = js` ${{ at: child.test.start }}@test(@binary("===", ${subject}, (${child.test})))`;
      return swap(child, child.test, test);
    });
    const stamp = this.context.variables.stamp(node);
    return js`{ const ${subject} = (${node.discriminant}); ${stamp}${labelOf(node)}: ${cases} }`;
  }

  /** The runtime must know whether an error may be caught. */
  private try(node: TryStatement): Code {
    return swap(node, node.block, js`{ @tries(1); try ${node.block} finally { @tries(-1); } }`);
  }

  private isHoisted(node: AnyNode): boolean {
    return node.type === 'VariableDeclaration' && node.kind === 'var' && !!this.context.flow.functionOf(node);
  }

  /** A `var` declaration as the assignments that it makes. `functions.ts` declares the variables. */
  private assignments(node: VariableDeclaration): Code {
    const { parents, patterns, variables } = this.context;
    const assignments = node.declarations.flatMap(({ id, init }) =>
      init ? [variables.announced(node, id, js`${id} = ${patterns.unpacked(id, init)}`)] : [],
    );
    const isInHead = Reflect.get(parents.get(node) ?? {}, 'init') === node;
    return js`void (${commas([...assignments, '0'])})${isInHead ? '' : ';'}`;
  }
}
