import type { ProgressEvent } from '@trivet/direct';
import { columnWidths, fit } from './columns.js';
import { type Progress, remark } from './progress.js';
import { type Colour, named, oneLine, painter, tally } from './style.js';

interface Row {
  readonly id: string;
  object: string;
  state: 'queued' | 'waiting' | 'applied' | 'ready' | 'failed' | 'deleted';
  change: string;
  reason: string;
}

export interface Terminal {
  readonly isTTY?: boolean;
  readonly columns?: number;
  readonly rows?: number;
  write(text: string): unknown;
}

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 80;

/** In the order of their claim to a place on a screen that is too small for all. */
const LOOKS: Record<Row['state'], readonly [mark: string, colour: Colour]> = {
  failed: ['✗', 'red'],
  waiting: ['…', 'yellow'],
  queued: ['·', 'dim'],
  applied: ['•', 'cyan'],
  deleted: ['-', 'green'],
  ready: ['✓', 'green'],
};

/** A table of what each resource waits for, redrawn in place. Warnings scroll past above it. */
export class LiveView implements Progress {
  readonly #rows = new Map<string, Row>();
  readonly #started = performance.now();
  readonly #timer = setInterval(() => this.#isPaused || this.draw(), FRAME_MS).unref();
  #above = '';
  #height = 0;
  #isPaused = false;

  constructor(private readonly terminal: Terminal) {}

  onEvent(event: ProgressEvent): void {
    if (event.type === 'started' || event.type === 'locked' || event.type === 'warning') {
      const text = remark(event);
      if (event.type === 'started') this.flush();
      if (text) this.line(painter(this.terminal)('yellow', text));
      return;
    }
    // A pruned object can have the id of the one that took its place.
    const object = named(event.object);
    const key = `${event.id} ${object}`;
    if (object) this.#rows.delete(`${event.id} `);
    const row = this.#rows.get(key) ?? { id: event.id, object, state: 'queued', change: '', reason: '' };
    row.reason = 'reason' in event ? event.reason : '';
    row.state = event.type === 'waiting' && event.cause === 'turn' ? 'queued' : event.type;
    if (event.type === 'applied' || event.type === 'deleted') row.change = 'change' in event ? event.change : 'deleted';
    this.#rows.set(key, row);
  }

  line(text: string): void {
    this.#above += `${text}\n`;
  }

  pause(): () => void {
    this.flush();
    this.#isPaused = true;
    return () => {
      this.#isPaused = false;
    };
  }

  end(): void {
    clearInterval(this.#timer);
    this.flush();
  }

  draw(isFinal = false): void {
    const lines = this.#lines(isFinal);
    const erase = this.#height > 0 ? `\x1b[${this.#height}F\x1b[J` : '';
    // Wrapping is off while the table is written, since a wrapped line would not be erased.
    const table = lines.length > 0 ? `\x1b[?7l${lines.join('\n')}\x1b[?7h\n` : '';
    if (erase || this.#above || table) this.terminal.write(erase + this.#above + table);
    this.#above = '';
    this.#height = lines.length;
  }

  /** Leaves the table on the screen, and starts a new one. */
  flush(): void {
    this.draw(true);
    this.#rows.clear();
    this.#height = 0;
  }

  #lines(isFinal: boolean): string[] {
    const paint = painter(this.terminal);
    const all = [...this.#rows.values()];
    const room = Math.max(1, (this.terminal.rows || 24) - 3);
    const urgent = new Set(
      Object.keys(LOOKS)
        .flatMap((state) => all.filter((row) => row.state === state))
        .slice(0, room),
    );
    const shown = all.filter((row) => urgent.has(row));
    const elapsed = performance.now() - this.#started;
    const columns = (this.terminal.columns || 80) - 2;
    const widths = columnWidths(shown, columns);

    const lines = shown.map(({ id, object, state, change, reason }) => {
      const [still, colour] = LOOKS[state];
      const mark = state === 'waiting' && !isFinal ? SPINNER.charAt((elapsed / FRAME_MS) % SPINNER.length) : still;
      const cells = [fit(id, widths.id), fit(object, widths.object), change.padEnd(widths.change), reason];
      const text = oneLine(cells.join('  ')).trimEnd();
      const fitted = text.length > columns ? `${text.slice(0, columns - 1)}…` : text;
      return `${paint(colour, mark)} ${state === 'queued' ? paint('dim', fitted) : fitted}`;
    });
    const hidden = all.length - shown.length;
    const summary = `${tally(all.map(({ state }) => state))} (${(elapsed / 1000).toFixed(1)} s)`;
    if (hidden > 0) lines.push(paint('dim', `  and ${hidden} more`));
    return all.length > 0 && !isFinal ? [...lines, paint('dim', `  ${summary}`)] : lines;
  }
}
