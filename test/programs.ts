// A seeded generator of small programs over the spec of `idioms.mjs`. It has every kind of statement that a body can use.
import { expression, seeded } from './expressions.js';

const CLASSES = `
class Base { #items = []; static made = 0; constructor(name = "b") { this.name = name; Base.made++; }
  add(item) { this.#items.push(item); return this; } get all() { return [this.name, ...this.#items].join(); } }
class Port extends Base { number = total++; #open = false; open() { this.#open = true; } get all() { return super.all + this.number + this.#open; } }
`;

/** The body of a composition. */
export function program(seed) {
  const random = seeded(seed);
  const { pick, below } = random;
  let count = 0;

  /** `keys` name the items of the loops around it. `mutable` says whether it may change what is outside them at will. */
  const block = (depth, outer, keys, mutable, jumps) => {
    let variables = outer;
    const add = (type, name) => {
      variables = { ...variables, [type]: [...(variables[type] ?? []), name] };
      return name;
    };
    const of = (type, size = 1 + below(2)) => expression(random, type, size, variables);
    const id = () => `\`r${count++}${keys.map((key) => `-\${${key}}`).join('')}\``;
    const put = () => `put(${id()}, ${of(pick(['S', 'S', 'N', 'B']))})`;
    const inner = (more = []) => `{ ${block(depth - 1, variables, keys, mutable, [...jumps, ...more])} }`;
    const loop = (head, key, more = {}, isKnown = false) => {
      const label = `loop${count++}`;
      // Now and then the body of a loop over the spec reads what it changes, which kro must refuse.
      const isFree = isKnown ? mutable : mutable && below(12) === 0;
      const own = { ...(isFree || isKnown ? variables : withoutState(variables)), ...more };
      const body = block(depth - 1, own, [...keys, key], isFree, ['continue;', 'break;', `continue ${label};`]);
      return `${label}: ${head(body)}`;
    };
    const named = (type, name) => ({ [type]: [name] });

    const simple = [
      () => `${put()};`,
      () => `${put()};`,
      () => `${of('C', 1)} && ${put()};`,
      () => `when(${of('C', 1)}, () => ${put()});`,
      () =>
        `configMap(${id()}, { data: { k: ${of('M')}, ...${of('O', 1)}, ...${pick(['spec.labels', '{}', '(spec.on && { i: "2" })'])} } });`,
      () => {
        const type = pick(['S', 'N', 'B', 'M', 'L', 'O', 'W']);
        const value = of(type);
        return `${pick(['const', 'let', 'var'])} ${add(type, `c${count++}`)} = ${value};`;
      },
      () => {
        const name = `f${count++}`;
        const body = `{ if (${of('C', 1)}) { if (${of('C', 0)}) return s + n; s += "!"; } return s + ${of('S', 1)}; }`;
        add('S', `${name}(${of('S', 0)})`);
        return `function ${name}(s, n = ${pick(['1', 'spec.n'])}) ${body}`;
      },
      ...jumps.map((jump) => () => `if (${of('C', 1)}) ${jump}`),
    ];
    // A loop over the spec can do these, as long as it does not read what they change.
    const additions = [
      () => `${pick(['args', 'alias'])}.push(${pick([of('S', 1), `...${of('L', 1)}`])});`,
      () => `(${of('C', 0)} ? args : others).push(${of('S', 0)});`,
      () => `text += ${of('S', 1)};`,
      () => `total += ${of('N', 1)};`,
      () => `${of('C', 1)} ? total++ : args.push("t");`,
      () => `found ||= ${of('B', 1)};`,
      () => `last = ${of('M', 1)};`,
      () => `others = [...others, ${of('S', 0)}];`,
      () => `port.add(${of('S', 0)});`,
    ];
    const mutations = [
      () => `text = ${of('S', 1)};`,
      () => `data.${pick(['a', 'b'])} ${pick(['=', '=', '??='])} ${of(pick(['S', 'M']), 1)};`,
      () => `delete data.${pick(['a', 'b'])};`,
      () => `data = { ...data, ...${of('O', 1)} };`,
      () => `Object.assign(data, ${of('O', 1)});`,
      () => `[text, last] = [last ?? "l", text];`,
      () =>
        `${pick(['args.pop()', 'args.shift()', 'args.unshift("u")', 'args.reverse()', 'args.sort()', 'args.splice(1, 1, "s")'])};`,
      () => `alias = ${of('C', 0)} ? args : others;`,
      () => `${of('C', 0)} && port.open();`,
      () => `text += ${of('C', 0)} ? new Port(${of('S', 0)}).all : Base.made;`,
      () => `${of('C', 0)} && ${pick(['seen.add("a")', 'query.set("q", "1")', 'steps.next()'])};`,
      () =>
        `try { text += spec.workers[1].name; if (${of('C', 0)}) throw new Error("e"); total++; } catch { text += "c"; } finally { total--; }`,
    ];
    const nested = [
      () => `if (${of('C', 1)}) ${inner()}`,
      () => `if (${of('C', 1)}) ${inner()}`,
      () => `if (${of('C', 1)}) ${inner()} else ${inner()}`,
      () =>
        `switch (${pick(['spec.env', 'spec.name'])}) { case "prod": ${inner()} ${pick(['break;', ''])} case "dev": ${inner()} break; default: ${inner()} }`,
      () => {
        const label = `block${count++}`;
        return `${label}: ${inner([`break ${label};`])}`;
      },
      () => loop((body) => `for (const x${depth} of spec.xs) { ${body} }`, `x${depth}`, named('S', `x${depth}`)),
      () =>
        loop((body) => `for (const { name: w${depth}, public: p${depth} } of spec.workers) { ${body} }`, `w${depth}`, {
          ...named('S', `w${depth}`),
          ...named('B', `p${depth}`),
        }),
      () =>
        loop((body) => `for (const [j${depth}, y${depth}] of spec.xs.entries()) { ${body} }`, `j${depth}`, {
          ...named('S', `y${depth}`),
          ...named('N', `j${depth}`),
        }),
      () =>
        loop(
          (body) => `for (let i${depth} = 1; i${depth} ${pick(['<', '<='])} spec.n % 4; i${depth}++) { ${body} }`,
          `i${depth}`,
          named('N', `i${depth}`),
        ),
      () =>
        loop((body) => `for (const key${depth} in spec.labels) { ${body} }`, `key${depth}`, named('S', `key${depth}`)),
      () =>
        loop((body) => `for (const k${depth} of ["a", "b"]) { ${body} }`, `k${depth}`, named('S', `k${depth}`), true),
      () =>
        `{ let n${depth} = 0; ${loop((body) => pick([`while (n${depth}++ < 2) { ${body} }`, `do { ${body} } while (++n${depth} < 2);`]), `n${depth}`, {}, true)} }`,
      ...(keys.length === 0 && depth === 2
        ? [() => `if (${of('C', 1)}) return;`, () => `if (${of('B', 0)} && spec.n === 7) throw new Error("no");`]
        : []),
    ];
    const kinds = [
      ...simple,
      ...additions,
      ...(mutable ? mutations : []),
      ...(depth > 0 ? [...nested, ...nested] : []),
    ];
    return Array.from({ length: 1 + below(depth + 2) }, () => pick(kinds)()).join(' ');
  };

  const state = { S: ['text'], N: ['total'], L: ['args'], O: ['data'] };
  const withoutState = (variables) =>
    Object.fromEntries(
      Object.entries(variables).map(([type, names]) => [type, names.filter((name) => !state[type]?.includes(name))]),
    );
  const body = block(2, state, [], true, []);
  const start = `let text = "t", total = 0, found = false, last, data = {}, others = ["o"]; const args = []; let alias = args;`;
  const hidden = `const seen = new Set(), query = new URLSearchParams(), steps = [1, 2, 3].values();`;
  const shown = [
    'text',
    'total',
    'found',
    'last',
    'args',
    'others',
    'port.all',
    'seen.size',
    'query',
    'steps.next().value',
  ];
  const end = `configMap("last", { data: { ...data, keys: Object.keys(data).join(), all: \`${shown.map((each) => `\${${each}}`).join(' ')}\` } });`;
  return `${start} ${hidden} ${CLASSES.replaceAll('\n', ' ')} const port = new Port(); put("first", 1); ${body} ${end}`;
}
