import { createRun, within } from '@trivet/tracking';
import { describe, expect, it } from 'vitest';
import { liftFunction } from '../src/lift/function.js';
import { lift } from '../src/lift/lift.js';
import { $trivet } from '../src/runtime/index.js';

/** Each is the body of a function. `log` records the order of evaluation and returns its argument. */
const programs = {
  'order of operands': 'return log(1) + log(2) * log(3) - -log(4)',
  'short circuits': 'return [log(0) && log(1), log(2) || log(3), log(null) ?? log(4), log(0) ? log(5) : log(6)]',
  'this in methods':
    'const o = { n: 1, f() { return this.n } }; return [o.f(), o["f"](), (o.f)(), o?.f(), o.f?.(), (o?.f)()]',
  'this in plain calls': 'const o = { f() { return typeof this } }; const f = o.f; return [f(), (0, o.f)()]',
  'getters run once':
    'const o = { get a() { return log({ b: 1 }) } }; const { a: { b = 2 } = {} } = o; o.a.b += 1; return [b, o.a?.b]',
  'method before arguments': 'const o = { get f() { log("get"); return (x) => x } }; return o.f(log("arg"))',
  'not a function': 'const o = {}; o.missing(log(1))',
  'optional chains':
    'const o = { a: null, f: () => null }; return [o.a?.b.c(log(1)), o.g?.(log(2)), o.f()?.[log(3)], delete o.a?.b]',
  'compound assignment':
    'let a = 1, s = "x"; const o = { n: 2 }; a += 2; a **= 2; s += a; o[log("n")] <<= 1; o.m ??= 3; o.m ||= log(4); a &&= 0; return [a, s, o]',
  counting: 'let a = "1", b = 1n; const o = { n: 0 }; return [a++, ++a, String(b--), String(b), o.n++, --o["n"], o]',
  'assigning a constant': 'const a = 1; a ??= 2; log(a); a += 1',
  switches:
    'const r = []; for (const v of [1, 2, 3, NaN]) s: switch (log(v)) { case log(1): r.push("a"); default: r.push("d"); break s; case 2: continue } return r',
  'labelled loops':
    'let n = 0; a: for (let i = 0; i < 3; i++) { do { if (i === 1) continue a; n++ } while (false) } while (n < 5) n++; return n',
  destructuring:
    'const [a = 1, , [b] = [2], ...c] = [undefined, 0, undefined, 4]; const { d = log(5), e: { f } = { f: 6 }, ...g } = { d: null, h: 7 }; return [a, b, c, d, f, g]',
  'destructuring assignment':
    'let a, b; const o = {}; [a, o.x = 2] = [1]; ({ b = 3, c: o["y"] } = { c: 4 }); [a, b] = [b, a]; return [a, b, o]',
  'closing iterators':
    'function* g() { try { yield log(1); yield log(2) } finally { log("closed") } } const [a = 0] = g(); for (const [b = 1] of [[]]) log(b); return a',
  parameters:
    'function f(a, { b = a } = {}, [c] = [b], d,) { return [a, b, c, d, arguments.length] } const g = (x = 1, ...r) => [x, r]; return [f(1), f(1, { b: 2 }, [3], 4, 5), f.length, g()]',
  spreads:
    'const o = { a: 1, get b() { return log(2) } }; return [{ z: log(0), ...o, a: log(3), ...null, ..."hi" }, [0, ..."ab", , 1], Math.max(...[1, 2])]',
  'accessors beside a spread':
    'const o = { ...{ a: 1 }, get b() { return this.a } }; o.a = 5; return [o.b, { ...o, __proto__: { c: 1 } }.c]',
  'keys beside a spread':
    'const s = Symbol.iterator, p = JSON.parse(`{"__proto__":{"x":1}}`); const o = { b: log(1), a: log(2), [log("c")]: 3, 1: 4, ...p, [s]: 5, b: 6, f() { return this.a } }; return [Object.entries(o).slice(0, 5), o.x, o[s], o.f()]',
  classes:
    'class A { #n = 1; static s = 1 + 1; constructor(x = 2) { this.x = x } set v(z = 1) { this.#n += z } #m() { return this.#n++ } f() { return [this.#m(), this?.#n, #n in this] } } class B extends A { f() { return true ? super.f() : 0 } } const b = new B; b.v = 2; return [b.f(), b.x, A.s, b instanceof A]',
  typeof: 'const o = { a: 1 }; return [typeof nowhere, typeof o, typeof o.a, "a" in o, delete o.a, void log(1), o]',
  'tagged templates':
    'const o = { n: 1, t(s, v) { return s.raw[0] + v + this.n } }; return [o.t`a\\n${1 + 1}`, o["t"]`${0}`]',
  'callbacks of built-ins':
    'return [["1", "2"].map(Number), [0, 1].filter(Boolean), [1].map(function (x) { return x + this.n }, { n: 1 }), [].concat.call([1], 2), [1, 2].flatMap((x) => [x, [x]])]',
  generators:
    'function* g() { const a = (yield 1) || (yield 2); return a ? yield 3 : 0 } const i = g(); return [i.next(), i.next(0), i.next(7), i.next(8)]',
  minified:
    'let a=1;if(a)a++;else!a;for(const b of[1])a+=b;switch(a){case!0:case-1:return-1}return!a||typeof[a]in{object:1}',
  'no semicolons': 'let a = 1\nlet b = a\na = 2\nb++\nconst o = {}\no.x = a\nreturn [a, b, o]',
  'names like its own':
    'let $it = { a: { b: 1 } }, $new = 2, $param0 = 3; $new++; return [$it?.a[$it.a && "b"], $new, (([a] = [$param0]) => a)()]',
  'super beside a spread':
    'const o = { ...{ a: 1 }, f() { return super.toString === Object.prototype.toString && super.g?.() }, [1]: 2 }; Object.setPrototypeOf(o, { g: () => 5 }); return o.f()',
  'an accessor pair around a spread':
    'const o = { get a() { return this.b }, ...{ b: 1 }, set a(v) { this.b = v } }; o.a = 4; return o.a',
  'hoisted variables':
    'function f(a) { var a = a || 1, b; if (a) { var c = a } for (var k in { x: 1 }); for (var [d] of [[2]]); function b() {} return [a, typeof b, c, k, d, e]; var e = 1 } return f()',
  'jumps out of callbacks':
    'const r = []; a: for (const i of [1, 2, 3]) { b: for (let j = 0; j < 3; j++) { try { if (j) { if (i === 1) continue a; switch (i) { case 2: if (j) { if (r) break b; log(0) } } r.push(j) } if (i === 3) { if (j) return r; log(j) } } finally { log(i) } } r.push("i") } return 0',
  'closures over a counter':
    'const fs = []; for (let i = 0; i < log(2); i++) fs.push(() => i); for (let i = 0; i < 3; i++) fs.push(() => i++); return fs.map((f) => f())',
  'rest in patterns':
    'const s = Symbol.for("s"); const { a, ["b"]: b = 1, ...c } = { a: 1, d: 2, [s]: 3 }; let e, f; const g = ([e, ...[f = 4]] = [1]); return [a, b, c, c[s], e, f, g, ((x = 1, ...[y, ...z]) => [x, y, z])(undefined, 2, 3)]',
  'objects as text':
    'const o = { valueOf: () => log(1), toString: () => log("s") }; return [`${o}`, o + "", o < 2, o == 1, -o, { [o]: 1 }, `${[o, [null, 2]]}`, new Date(0) + "" === `${new Date(0)}`]',
  constructors:
    'function A() { this.t = new.target === A } class B extends Error { x = 1; constructor(m) { if (m) super(m); else super("d"); if (m) return } } return [new A(), new B().message, Object.keys(new B("m"))]',
  names:
    'let f; f = () => {}; const o = { g: () => {}, ...{} }; const h = (k = () => {}) => k.name; return [f.name, o.g.name, h()]',
};

function outcome(body) {
  const order = [];
  const log = (value) => order.push(value) && value;
  try {
    return { order, value: new Function('$trivet', `'use strict'; return ${body}`)($trivet)(log) };
  } catch (error) {
    return { order, error: String(error) };
  }
}

describe.each([
  ['outside a body', (fn) => fn()],
  ['inside a body', (fn) => within(createRun(), fn)],
])('lifted code on plain values, %s', (_, context) => {
  it.each(Object.entries(programs))('keeps %s', (_name, body) => {
    const source = `(function (log) { ${body} })`;
    const { code } = lift(source);
    expect(code).toContain('$trivet.');
    expect(outcome(source).error ?? '').not.toContain('SyntaxError');
    expect(context(() => outcome(code))).toEqual(outcome(source));
  });
});

it('keeps await in branches', async () => {
  const { code } = lift(
    '(async (o) => { let n = 1; n += await 1; return [(await 0) || await 2, n ? await 3 : 0, o?.f(await n)] })',
  );
  expect(await new Function('$trivet', `return ${code}`)($trivet)({ f: (n) => n })).toEqual([2, 3, 2]);
});

describe('a function lifted from its source', () => {
  it('may use its own variables and the standard globals', () => {
    expect(liftFunction(({ n }) => [1, 2].map((x) => Math.max(x, n)))({ n: 2 })).toEqual([2, 2]);
  });

  it('is refused with free variables', () => {
    const limit = Number('3');
    expect(() => liftFunction((n) => n > limit)).toThrow('uses limit from outside');
  });
});
