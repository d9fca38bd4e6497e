import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { LiveView } from '../src/direct/live-view.js';

/** Keeps the lines that a terminal would show, obeying the view's "go up and erase". */
function watch(size = {}) {
  let lines = [];
  const write = (text) => {
    const up = Number(/^.\[(\d+)F/.exec(text)?.[1] ?? 0);
    lines = [...lines.slice(0, lines.length - up), ...stripVTControlCharacters(text).split('\n').slice(0, -1)];
  };
  const view = new LiveView({ isTTY: true, write, ...size });
  const show = (...events) => {
    for (const event of events) view.onEvent(event);
    view.draw();
    return lines.map((line) => line.replace(/^[⠀-⣿]/, '~').replace(/ \(.* s\)$/, ''));
  };
  return { view, show, lines: () => lines };
}

const about = (id) => ({ id, object: { kind: 'Job', name: `it-${id}` } });

test('redraws what each resource waits for, under the warnings, and leaves the outcome', () => {
  const { view, show, lines } = watch();
  expect(
    show(
      { type: 'applied', ...about('a'), change: 'created' },
      { type: 'waiting', ...about('a'), reason: 'has not\ncompleted' },
      { type: 'waiting', ...about('bb'), cause: 'turn', reason: 'waits for a' },
    ),
  ).toEqual([
    '~ a   Job/it-a   created  has not completed',
    '· bb  Job/it-bb           waits for a',
    '  1 waiting, 1 queued',
  ]);
  show(
    { type: 'warning', id: 'a', message: 'slow' },
    { type: 'ready', ...about('a') },
    { type: 'failed', ...about('bb'), reason: 'no' },
  );
  view.end();
  expect(lines()).toEqual(['warning: a: slow', '✓ a   Job/it-a   created', '✗ bb  Job/it-bb           no']);
});

test('on a small screen it shows what is unfinished, and cuts long lines', () => {
  const { view, show } = watch({ rows: 5, columns: 24 });
  const ready = Array.from({ length: 9 }, (_, index) => ({ type: 'ready', ...about(`${index}`) }));
  expect(show(...ready, { type: 'waiting', ...about('z'), reason: 'a very long reason' })).toEqual([
    '✓ 0  Job/it-0',
    '~ z  Job/it-z    a very…',
    '  and 8 more',
    '  9 ready, 1 waiting',
  ]);
  view.end();
});

test('long ids give way to the state and the reason', () => {
  const { show } = watch({ columns: 100 });
  const id = `monitoring/${'prometheusrule-kube-prometheus-stack-'.repeat(2)}etcd`;
  const reason = 'waiting for Available=True: NoPodReady';
  const [line] = show({ type: 'applied', ...about(id), change: 'created' }, { type: 'waiting', ...about(id), reason });
  expect(line).toMatch(/^~ monitor\S*…\S*etcd {2}Job.*etcd {2}created {2}waiting for Available=True: NoPodReady$/);
  expect(line.length).toBeLessThanOrEqual(100);
});
