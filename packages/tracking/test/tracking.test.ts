import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import {
  createRun,
  exprOf,
  fromExpr,
  isPending,
  parseText,
  pending,
  TrivetError,
  toExpr,
  withDraft,
  within,
} from '../src/index.js';

const read = (...path) => ({ kind: 'read', source: 'svc', path });
const text = (value) => ({ kind: 'literal', value });
const inRun = (fn) => within(createRun(), () => fn(pending(read())));
const coded = (code) => expect.objectContaining({ code });

describe('a Pending', () => {
  test('keeps its path as a list, so keys may hold dots', () => {
    inRun((svc) => expect(exprOf(svc.data['tls.key'].items[0])).toEqual(read('data', 'tls.key', 'items', 0)));
  });

  test('can be awaited and logged', async () => {
    const value = inRun((svc) => svc.spec.type);
    expect(isPending(await value)).toBe(true);
    expect(inspect(value)).toBe('Pending<svc.spec.type>');
  });

  test.each(
    Object.entries({
      arithmetic: (value) => value * 2,
      ordering: (value) => value > 0,
      iteration: (value) => [...value],
      spreading: (value) => ({ ...value }),
      'listing keys': (value) => Object.keys(value),
      'looking for a key': (value) => 'a' in value,
      JSON: (value) => JSON.stringify({ value }),
      'a method call': (value) => value.trim(),
      assignment: (value) => Object.assign(value, { a: 1 }),
      deletion: (value) => delete value.a,
    }),
  )('refuses %s, naming the value and the line', (_, misuse) => {
    const attempt = () => inRun((svc) => misuse(svc.spec));
    expect(attempt).toThrow(coded('pending-misuse'));
    expect(attempt).toThrow(/tracking\.test\.ts:\d+: svc\.spec/);
  });

  test("is refused even if the user's code swallows the error", () => {
    const swallowing = (svc) => {
      try {
        return -svc.spec;
      } catch {
        return 0;
      }
    };
    expect(() => inRun(swallowing)).toThrow(TrivetError);
  });
});

describe('a token', () => {
  test('turns back into its expression at any depth, in values and in keys', () => {
    const template = (...parts) => ({ kind: 'template', parts });
    expect(inRun((svc) => toExpr({ [`${svc.a}`]: [`x${`${svc.b}y`}z`] }))).toMatchObject({
      kind: 'object',
      fields: [[template(read('a')), { kind: 'array', items: [template(text('x'), read('b'), text('yz'))] }]],
    });
  });

  test.each(
    Object.entries({
      'upper case': (token) => token.toUpperCase(),
      'lower case': (token) => token.toLowerCase(),
      'URL escaping': encodeURIComponent,
      'JSON escaping': JSON.stringify,
      splitting: (token) => token.split('.')[0],
      replacing: (token) => token.replaceAll('-', '_'),
    }),
  )('shows damage by %s', (_, damage) => {
    expect(() => inRun((svc) => parseText(damage(`${svc.a}`)))).toThrow(coded('pending-misuse'));
  });

  test('cannot be forged', () => {
    const forged = inRun((svc) => `${svc.a}`).replace(/\d/g, '0');
    expect(inRun(() => parseText(forged))).toEqual(text(forged));
  });

  test('belongs to its run, also when runs interleave', () => {
    const [first, second] = [createRun(), createRun()];
    const a = within(first, () => `${pending(read('a'))}`);
    const b = within(second, () => `${pending(read('b'))}`);
    within(first, () => {
      expect(within(second, () => parseText(b).parts)).toEqual([read('b')]);
      expect(parseText(a).parts).toEqual([read('a')]);
    });
    expect(() => within(second, () => parseText(a))).toThrow(coded('pending-escaped'));
    expect(() => `${pending(read('a'))}`).toThrow(coded('pending-escaped'));
  });
});

describe('a snapshot', () => {
  test('does not follow later changes, and gives new data back', () => {
    const data = JSON.parse('{"list": [0, false, "", null], "__proto__": {"a": 1}}');
    const before = JSON.stringify(data);
    const expr = toExpr(data);
    data.list.pop();
    expect(JSON.stringify(fromExpr(expr))).toBe(before);
  });

  test('refuses what is not data, and cycles', () => {
    const cyclic = { items: [] };
    cyclic.items.push(cyclic);
    expect(() => toExpr({ a: [new Date()] })).toThrow('a[0] is a Date');
    expect(() => toExpr(cyclic)).toThrow('contains itself');
  });
});

describe('a draft', () => {
  test('takes Pending values, list methods and deletions', () => {
    const value = pending(read('a'));
    const data = { list: [1, 2], map: { old: 1 } };
    withDraft(data, (draft) => {
      draft.list.unshift(0);
      draft.map.added = value;
      delete draft.map.old;
    });
    expect(data.list).toEqual([0, 1, 2]);
    expect(Object.keys(data.map)).toEqual(['added']);
    expect(exprOf(data.map.added)).toEqual(read('a'));
  });

  test('refuses a write after its callback, at any depth', () => {
    let kept = [];
    withDraft({ spec: { list: [] } }, (draft) => {
      kept = draft.spec.list;
    });
    expect(() => kept.push(1)).toThrow(coded('edit-closed'));
  });
});
