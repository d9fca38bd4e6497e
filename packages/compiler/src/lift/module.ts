// What a file needs because it will be part of a bundle: its own place, its own source, and the knowledge of which of
// its imports are Trivet's.
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AnyNode, Program } from 'acorn';
import { type Code, commas, copy, js, own, quote } from './code.js';
import type { Context, SourceFile } from './context.js';
import { isFunction } from './tree.js';

const textOf = (node: AnyNode | null | undefined): string | undefined =>
  node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;

export class ModuleRewriter {
  /** Set if the code loads a module by a name that it computes, which a bundle cannot follow. */
  loadsUnknownModules = false;

  constructor(
    private readonly context: Context,
    private readonly file: SourceFile,
    private readonly digest: string,
  ) {}

  rewrite(node: AnyNode): Code | undefined {
    switch (node.type) {
      case 'Program':
        return this.program(node);
      case 'Identifier':
        return this.location(node);
      case 'MemberExpression':
        return this.field(node);
      case 'CallExpression':
        if (this.isResolve(node.callee)) return copy(node);
        return this.isFree(node.callee, 'require')
          ? this.load(node, node.arguments[0], js`@own(${copy(node)})`)
          : undefined;
      case 'ImportExpression':
        return this.load(node, node.source, js`${copy(node)}.then(@own)`);
      default:
        return undefined;
    }
  }

  private isFree(node: AnyNode, name: string): boolean {
    return node.type === 'Identifier' && node.name === name && !this.context.scopes.home(name, node);
  }

  private isResolve(node: AnyNode): boolean {
    const isNamed = node.type === 'MemberExpression' && !node.computed;
    return isNamed && this.isFree(node.object, 'require') && Reflect.get(node.property, 'name') === 'resolve';
  }

  private location(node: AnyNode & { name: string }): Code | undefined {
    const { place } = this.file;
    const path = node.name === '__filename' ? place : node.name === '__dirname' ? dirname(place) : undefined;
    if (path === undefined || !this.isFree(node, node.name) || !this.context.scopes.isVariable(node)) return undefined;
    const isShorthand = Reflect.get(this.context.parents.get(node) ?? {}, 'shorthand') === true;
    return isShorthand ? `${node.name}: ${quote(path)}` : quote(path);
  }

  private field(node: AnyNode & { type: 'MemberExpression' }): Code | undefined {
    const { place } = this.file;
    // The bundle's own `require` would look for files beside the bundle.
    if (this.isResolve(node)) return `process.getBuiltinModule("node:module").createRequire(${quote(place)}).resolve`;
    if (node.computed || node.object.type !== 'MetaProperty' || node.object.meta.name !== 'import') return undefined;
    const fields: Record<string, string> = { url: pathToFileURL(place).href, filename: place, dirname: dirname(place) };
    const name: string = Reflect.get(node.property, 'name');
    return Object.hasOwn(fields, name) ? quote(fields[name]) : undefined;
  }

  private load(node: AnyNode, specifier: AnyNode | undefined, marked: Code): Code {
    const name = textOf(specifier);
    if (name === undefined) this.loadsUnknownModules = true;
    return name !== undefined && this.file.isTrivet(name) ? marked : copy(node);
  }

  /** The statements that tell the runtime which functions this statement takes from Trivet. */
  private ownImports(node: AnyNode, position: number): Code {
    const from = textOf(Reflect.get(node, 'source'));
    if (from === undefined || !this.file.isTrivet(from)) return '';
    if (node.type === 'ImportDeclaration')
      return js`@own({ ${commas(node.specifiers.map(({ local }) => local.name))} }); `;

    const stem = own(`export${position}`);
    if (node.type !== 'ExportNamedDeclaration') return js`import * as ${stem} from ${quote(from)}; @own(${stem}); `;
    const names = node.specifiers.map((_, index) => `${stem}_${index}`);
    const imports = node.specifiers.map(({ local }, index) => js`${local} as ${names[index] ?? ''}`);
    return js`import { ${commas(imports)} } from ${quote(from)}; @own({ ${commas(names)} }); `;
  }

  private program(node: Program): Code {
    const { source, parents } = this.context;
    const first = node.body.find((each) => !('directive' in each));
    const imports = node.body.map((each, position) => this.ownImports(each, position));
    // The source is kept for `String(fn)` alone.
    const hasFunctions = [...parents.keys()].some((each) => isFunction(each) || each.type === 'ClassBody');
    const kept = hasFunctions ? js`@source(${quote(this.digest)}, ${quote(source)}); ` : '';
    const prologue = js`${kept}${imports}`;
    return copy(node, (child) => (child === first ? [prologue, child] : undefined));
  }
}
