// A seeded generator of small programs over the spec of `idioms.mjs`.

export function seeded(seed) {
  let state = Math.imul(seed + 1, 2654435761) >>> 0;
  const below = (count) => {
    state = (state + 0x6d2b79f5) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return ((mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61))) >>> 8) % count;
  };
  return { below, pick: (choices) => choices[below(choices.length)] };
}

export function randomSpec({ pick }) {
  const text = () => pick(['', 'a', 'ab', 'Shop', ' a-b.c ', 'prod', 'x ${y} "z" \\', 'b,a,b']);
  const names = () => pick([[], ['a'], ['b', 'a'], ['web', 'ab', 'c']]);
  const spec = {
    name: text(),
    env: pick(['dev', 'staging', 'prod']),
    on: pick([true, false]),
    flag: pick([true, false, undefined]),
    n: pick([0, 1, 2, 3, 7, -1, -5, 1000]),
    host: pick([undefined, text()]),
    note: text(),
    xs: names(),
    workers: names().map((name) => ({ name, public: pick([true, false]) })),
    labels: pick([{}, { app: text() }, { a: text(), 'b.c': text() }]),
  };
  return JSON.parse(JSON.stringify(spec));
}

// `S`, `N`, `B` and `L` between angle brackets are a string, a number, a boolean and a list of strings; `M` may be absent.
const LEAVES = {
  S: ['spec.name', 'spec.note', 'spec.env', '"a"', '""', '"-"', '"prod"', '"${x}"'],
  N: ['spec.n', 'spec.n', '0', '1', '2', '5', 'MIN', 'spec.xs.length'],
  B: ['spec.on', 'spec.on', '(spec.env === "prod")', '(spec.env !== "dev")', '(spec.n > 1)', '!spec.flag', 'true'],
  L: ['spec.xs', 'spec.xs', '["a", "b"]', 'spec.workers.map((w) => w.name)'],
  M: ['spec.host', 'spec.labels.app', 'spec.labels["b.c"]', 'spec.xs[1]', 'spec.workers[0]?.name'],
};

const FORMS = {
  S: [
    '`${<S>}:${<N>}`',
    '(<S> + <S>)',
    '(<S> + <N>)',
    '`${<B>}`',
    '`${<M>}`',
    '(<C> ? <S> : <S>)',
    '(<M> ?? <S>)',
    '(<M> || <S>)',
    '(<S> || <S>)',
    '(<S> && <S>)',
    '<S>.toUpperCase()',
    '<S>.toLowerCase()',
    '<S>.trim()',
    '<S>.slice(<N>)',
    '<S>.slice(<N>, <N>)',
    '<S>.slice(-2)',
    '<S>.slice(1, -1)',
    '<S>.substring(<N>, <N>)',
    '<S>.charAt(1)',
    '<S>.replace("a", "zz")',
    '<S>.replaceAll(<S>, "_")',
    '<L>.join("+")',
    '<L>.join(<S>)',
    'String(<N>)',
    'tier(<S>)',
    'SIZES[spec.env]',
    '(<M>?.toUpperCase() ?? <S>)',
    '[<S>, <M>, <N>].join("/")',
    '(({ host = "h" }) => host)(spec)',
    'typeof <M>',
  ],
  N: [
    '(<N> + <N>)',
    '(<N> - <N>)',
    '(<N> * <N>)',
    '(<N> % 3)',
    '(-<N>)',
    'Math.max(<N>, <N>)',
    'Math.min(<N>, <N>, 4)',
    'Math.floor(<N> / 2)',
    'Math.ceil(<N> / 3)',
    'Math.round(<N> * 0.5)',
    'Math.ceil(<N> * 1.5)',
    'Math.trunc(<N> / 2)',
    'Math.abs(<N>)',
    '(<C> ? <N> : <N>)',
    '(<N> || <N>)',
    '<S>.length',
    '<L>.length',
    '<S>.indexOf(<S>)',
    '<L>.indexOf(<S>)',
    '(<M>?.length ?? <N>)',
    '<L>.reduce((sum, e) => sum + e.length, 0)',
  ],
  B: [
    '(<S> === <S>)',
    '(<N> !== <N>)',
    '(<N> < <N>)',
    '(<N> >= <N>)',
    '(<S> < <S>)',
    '(<N> / 2 > 1)',
    '(<M> === <S>)',
    '(<M> === <M>)',
    '(<M> === undefined)',
    '(<M> != null)',
    '!<C>',
    'Boolean(<C>)',
    '(<B> && <B>)',
    '(<B> || <B>)',
    '(spec.flag ?? <B>)',
    '(spec.flag === <B>)',
    '(<C> ? <B> : <B>)',
    '<S>.includes(<S>)',
    '<S>.startsWith(<S>)',
    '<S>.endsWith(<S>)',
    '<L>.includes(<S>)',
    '<L>.some((e) => e === <S>)',
    '<L>.every((e) => e.length > <N>)',
    'spec.workers.some((w) => w.public && <B>)',
    '("app" in spec.labels)',
    '/^[a-z]+$/.test(<S>)',
  ],
  L: [
    '[<S>, <S>]',
    '[<S>, ...<L>]',
    '[...<L>, ...<L>]',
    '<L>.concat(<L>)',
    '(<C> ? <L> : <L>)',
    '<L>.map((e) => e + <S>)',
    '<L>.filter((e) => e !== <S>)',
    '<L>.filter(Boolean)',
    '<S>.split(",")',
    '<L>.slice(<N>)',
    '<L>.slice(0, <N>)',
    '[...<L>].sort()',
    'Object.keys(spec.labels)',
    'Object.entries(spec.labels).map(([k, v]) => `${k}=${v}`)',
    '<L>.map((e, i) => `${i}${e}`)',
    '<L>.flatMap((e) => [e, <S>])',
    'spec.workers.filter((w) => w.public).map((w) => w.name)',
  ],
  M: [
    '(<C> ? <S> : undefined)',
    '(<M> ?? <M>)',
    '<L>.find((e) => e.startsWith("a"))',
    'spec.labels[<S>]',
    '<L>[0]',
    '<L>.at(-1)',
    '<M>?.trim()',
  ],
};

/** `C` is anything that is used as a condition. */
export function expression(random, wanted, depth, variables = {}) {
  const type = wanted === 'C' ? random.pick(['B', 'B', 'B', 'S', 'N', 'M']) : wanted;
  if (depth === 0 || random.below(5) === 0) {
    const own = variables[type] ?? [];
    return random.pick(own.length > 0 && random.below(2) === 0 ? own : LEAVES[type]);
  }
  const form = random
    .pick(FORMS[type])
    .replace(/<([SNBLMC])>/g, (_, inner) => expression(random, inner, depth - 1, variables));
  return `(${form})`;
}

/** The body of a composition: operators, branches, helpers, mutation and loops. */
export function program(seed) {
  const random = seeded(seed);
  let count = 0;

  const block = (depth, outer, keys, mutable) => {
    let variables = outer;
    const add = (type, name) => {
      variables = { ...variables, [type]: [...(variables[type] ?? []), name] };
      return name;
    };
    const of = (type, size = 1 + random.below(2)) => expression(random, type, size, variables);
    const id = () => `\`r${count++}${keys.map((key) => `-\${${key}}`).join('')}\``;
    const put = () => `put(${id()}, ${of(random.pick(['S', 'S', 'N', 'B']))})`;
    const inner = () => `{ ${block(depth - 1, variables, keys, mutable)} }`;
    const loop = (head, key, more = {}) => {
      // Now and then the body may change what is outside the loop, which kro must refuse.
      const body = block(
        depth - 1,
        { ...variables, S: [...(variables.S ?? []), key], ...more },
        [...keys, key],
        mutable && random.below(12) === 0,
      );
      return head(`${random.below(3) === 0 ? `if (${key} === "a") continue; ` : ''}${body}`);
    };

    const simple = [
      () => `${put()};`,
      () => `${put()};`,
      () => `${of('C', 1)} && ${put()};`,
      () => `args.push(${random.pick([of('S', 1), `...${of('L', 1)}`])});`,
      () => `when(${of('C', 1)}, () => ${put()});`,
      () =>
        `configMap(${id()}, { data: { k: ${of('M')}, ...(${of('C', 1)} ? { k: ${of('S')}, j: "1" } : {}), ...${random.pick(['spec.labels', '{}', '(spec.on && { i: "2" })'])} } });`,
      () => {
        const type = random.pick(['S', 'N', 'B', 'M', 'L']);
        const value = of(type);
        return `const ${add(type, `c${count++}`)} = ${value};`;
      },
      () => {
        const body = `(s, n = ${random.pick(['1', 'spec.n'])}) => { if (${of('C', 1)}) return s + n; return ${of('S', 1)}; }`;
        const name = `f${count++}`;
        add('S', `${name}(${of('S', 0)})`);
        return `const ${name} = ${body};`;
      },
    ];
    const mutations = [
      () => `text = ${of('S', 1)};`,
      () => `text += ${of('S', 1)};`,
      () => `total += ${of('N', 1)};`,
      () => `${of('C', 1)} ? total++ : args.push("t");`,
      () => `data.${random.pick(['a', 'b'])} = ${of(random.pick(['S', 'M']), 1)};`,
    ];
    const nested = [
      () => `if (${of('C', 1)}) ${inner()}`,
      () => `if (${of('C', 1)}) ${inner()} else ${inner()}`,
      () =>
        `switch (spec.env) { case "prod": ${inner()} ${random.pick(['break;', ''])} case "dev": ${inner()} break; default: ${inner()} }`,
      () => loop((body) => `for (const x${depth} of spec.xs) { ${body} }`, `x${depth}`),
      () =>
        loop((body) => `for (const w${depth} of spec.workers) { ${body} }`, `w${depth}.name`, {
          B: [`w${depth}.public`],
        }),
      () => loop((body) => `for (const k${depth} of ["a", "b"]) { ${body} }`, `k${depth}`),
      ...(keys.length === 0 && depth === 2 ? [() => `if (${of('C', 1)}) return;`] : []),
    ];
    const kinds = [...simple, ...(mutable ? mutations : []), ...(depth > 0 ? [...nested, ...nested] : [])];
    return Array.from({ length: 1 + random.below(depth + 1) }, () => random.pick(kinds)()).join(' ');
  };

  const body = block(2, { S: ['text'], N: ['total'] }, [], true);
  return `let text = "t", total = 0; const args = [], data = {}; put("first", 1); ${body} configMap("last", { data: { ...data, all: \`\${text} \${total} \${args.join()}\` } });`;
}
