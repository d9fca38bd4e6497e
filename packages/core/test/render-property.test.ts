import { type } from 'arktype';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { derive, each, isReady, orElse, render, resource, when } from '../src/index.js';
import { app, put, refusal, run, values } from './helpers.js';

// A random program is run twice: as a composition on Pending values, and as plain JavaScript on the observed objects.

const SOURCES = ['a', 'b'];
const source = fc.constantFrom(...SOURCES);
const scalar = fc.constantFrom('', 'x', '${y}', 0, 7, false, true);

const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 3, depthSize: 'large' },
    fc.tuple(fc.constant('read'), source, fc.constantFrom('one', 'dotted.key')),
    fc.tuple(fc.constant('constant'), scalar),
    fc.tuple(fc.constant('name'), source),
    fc.tuple(fc.constant('item')),
    fc.tuple(fc.constantFrom('template', 'derive', 'orElse'), tie('term'), tie('term')),
  ),
}));

const program = fc.array(
  fc.record({ value: term, condition: fc.option(term), list: fc.option(source), after: fc.option(source) }),
  { minLength: 1, maxLength: 3 },
);

const live = fc.record({
  ready: fc.constantFrom(true, true, true, false),
  status: fc.record({ one: scalar, 'dotted.key': scalar, list: fc.subarray(['p', 'q']) }, { requiredKeys: [] }),
});
const world = fc.record({ a: fc.option(live, { freq: 8 }), b: fc.option(live, { freq: 8 }) });

const combine = ([left, right]) => (left ? right : typeof right);

function traced([op, x, y], handles, item) {
  const [left, right] = [x, y].map((part) => Array.isArray(part) && traced(part, handles, item));
  if (op === 'constant') return x;
  if (op === 'item') return item;
  if (op === 'name') return handles[x].metadata.name;
  if (op === 'read') return handles[x].status[y];
  if (op === 'template') return `${left}/${right}`;
  return op === 'derive' ? derive([left, right], combine) : orElse(left, right);
}

const [WAITS, LACKS] = [Symbol('waits'), Symbol('lacks')];
const isMissing = (value) => typeof value === 'symbol';

function plain([op, x, y], state, item) {
  if (op === 'constant') return x;
  if (op === 'item') return item;
  if (op === 'name') return `shop-${x}`;
  if (op === 'read') return state[x]?.ready ? (state[x].status[y] ?? LACKS) : WAITS;
  const both = [x, y].map((part) => plain(part, state, item));
  if (op === 'orElse') return both[0] === LACKS ? both[1] : both[0];
  if (both.some(isMissing)) return both.includes(WAITS) ? WAITS : LACKS;
  return op === 'derive' ? combine(both) : both.join('/');
}

/** The values of one entry's objects by id, and whether any part of it is held back. */
function expected({ value, condition, list, after }, id, state) {
  const test = condition ? plain(condition, state, 'none') : true;
  const items = list ? plain(['read', list, 'list'], state) : ['none'];
  if (!test) return { objects: [], held: false };
  if (isMissing(test) || isMissing(items)) return { objects: [], held: true };
  const all = items.map((item) => [
    list ? `${id}/${item}/map` : id,
    after && !state[after]?.ready ? WAITS : plain(value, state, item),
  ]);
  const objects = all.filter(([, result]) => !isMissing(result));
  return { objects, held: objects.length < all.length };
}

test('render gives what plain JavaScript gives, and holds back exactly what that cannot compute', () => {
  const outcomes = { objects: 0, held: 0 };
  const property = fc.property(program, world, (entries, state) => {
    const body = () => {
      const handles = Object.fromEntries(
        SOURCES.map((id) => [
          id,
          resource(id, { apiVersion: 'example.com/v1', kind: 'Source' }, { readyWhen: (it) => it.ready }),
        ]),
      );
      for (const [index, { value, condition, list, after }] of entries.entries()) {
        const declare = (id, item) =>
          resource(
            id,
            { apiVersion: 'v1', kind: 'ConfigMap', data: { v: traced(value, handles, item) } },
            { dependsOn: after ? [handles[after]] : [] },
          );
        const whole = () =>
          void (list
            ? each(`r${index}`, handles[list].status.list, (item) => declare('map', item))
            : declare(`r${index}`, 'none'));
        if (condition) when(traced(condition, handles, 'none'), whole);
        else whole();
      }
      return { up: isReady(Object.values(handles)) };
    };
    const rendered = run(body, { a: state.a ?? undefined, b: state.b ?? undefined });
    const wanted = entries.map((entry, index) => expected(entry, `r${index}`, state));
    expect(values(rendered)).toEqual(Object.fromEntries(wanted.flatMap(({ objects }) => objects)));
    expect(entries.map((_, index) => rendered.blocked.some(({ id }) => id.startsWith(`r${index}`)))).toEqual(
      wanted.map(({ held }) => held),
    );
    expect(rendered.status).toEqual({ up: SOURCES.every((id) => state[id]?.ready === true) });
    outcomes.objects += Object.keys(values(rendered)).length;
    outcomes.held += rendered.blocked.length;
  });
  fc.assert(property, { seed: 2, numRuns: Number(process.env.TRIVET_RUNS ?? 600) });
  expect(Math.min(outcomes.objects, outcomes.held)).toBeGreaterThan(100);
});

test('an ArkType spec gets its defaults and its checks, as a zod one does', () => {
  const spec = type({
    image: 'string',
    replicas: 'number.integer >= 0 = 1',
    env: "'dev' | 'prod' = 'dev'",
    'host?': 'string',
  });
  const App = app((given) => void put('map', JSON.stringify(given)), spec);
  expect(values(render(App, { name: 'a', spec: { image: 'web' } }))).toEqual({
    map: '{"env":"dev","image":"web","replicas":1}',
  });
  const { message } = refusal(() => render(App, { name: 'a', spec: { imgae: 'web', replicas: -1 } }));
  expect(message).toMatch(/spec.imgae: Unknown field. Did you mean "image"\?.*spec.image: .*spec.replicas: /s);
});
