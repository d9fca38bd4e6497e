import fc from 'fast-check';

const text = fc.constantFrom(
  '',
  'a',
  'Ab',
  'a,b,',
  ' a\t',
  '\va\f',
  '-07',
  '12',
  '+1',
  ',',
  'é',
  '😀',
  '\\"',
  'constructor',
);
const int = fc.oneof(
  fc.integer({ min: -3, max: 7 }),
  fc.integer({ min: -3, max: 7 }),
  fc.constantFrom(1e6, 2 ** 53 - 1),
);

/** The values that the expressions read as `v`. */
export const inputs = fc.record({
  i: int,
  j: int,
  s: text,
  t: text,
  b: fc.boolean(),
  ints: fc.array(int, { maxLength: 3 }),
  texts: fc.array(text, { maxLength: 3 }),
  m: fc.dictionary(fc.constantFrom('a', 'Ab'), int, { noNullPrototype: true }),
});

// Between them these use every operator, function and method of the subset. A capital stands for an expression.
const FORMS = {
  I: [
    '(I + I)',
    '(I - I)',
    '(I * I)',
    '(int(I) / I)',
    '(I % I)',
    '-(I)',
    'size(S)',
    'L.size()',
    'size(v.m)',
    'int(S)',
    'N[I]',
    'v.m[S]',
    'v.m.a',
    '(B ? I : I)',
    '{"k": I}.k',
  ],
  S: [
    '(S + S)',
    'string(I)',
    'string(B)',
    'string(S)',
    'S.lowerAscii()',
    'S.upperAscii()',
    'S.trim()',
    'L.join(S)',
    'L.join()',
    'L[I]',
  ],
  B: [
    ...['==', '!=', '<', '<=', '>', '>='].flatMap((operator) => [`(I ${operator} I)`, `(S ${operator} S)`]),
    ...[
      '(B && B)',
      '(B || B)',
      '!(B)',
      '(L == L)',
      '(S in L)',
      '(I in N)',
      '(S in v.m)',
      'has(v.m.a)',
      '(v.m == {"a": I})',
    ],
    ...[
      'S.contains(S)',
      'S.startsWith(S)',
      'S.endsWith(S)',
      'N.all(x, 6 / x > I)',
      'N.exists(x, 6 / x > I)',
      'L.exists_one(x, x == S)',
    ],
  ],
  L: ['S.split(S)', '[S, S]', '(L + L)', 'L.filter(x, x != S)', 'N.map(x, string(x))'],
  N: ['[I, I]', 'N.filter(x, x > I)', 'L.map(x, size(x))'],
};
const LEAVES = {
  I: ['v.i', 'v.j', '0', '2', '-7'],
  S: ['v.s', 'v.t', '""', '","', '"\\u00e9\\n"'],
  B: ['v.b', 'true', 'false'],
  L: ['v.texts'],
  N: ['v.ints'],
};
const HOLE = /\b[ISBLN]\b/g;

function filled(form, depth) {
  const holes = (form.match(HOLE) ?? []).map((type) => {
    const leaf = fc.constantFrom(...LEAVES[type]);
    return depth === 0
      ? leaf
      : fc.oneof(
          leaf,
          fc.constantFrom(...FORMS[type]).chain((inner) => filled(inner, depth - 1)),
        );
  });
  return fc.tuple(...holes).map((parts) => form.replace(HOLE, () => parts.shift()));
}

/** Each form once on plain variables, and `count` times on random expressions. */
export const expressions = (count) =>
  Object.entries(FORMS).flatMap(([type, forms]) =>
    forms.flatMap((form, seed) => {
      const plain = form.replace(HOLE, (hole, at) => LEAVES[hole][at > 2 && /[IS]/.test(hole) ? 1 : 0]);
      return [plain, ...fc.sample(filled(form, 1), { seed, numRuns: count })].map((source) => ({ type, form, source }));
    }),
  );
