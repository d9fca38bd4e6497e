import { printable } from './printable.js';
import { here, locate, type Site, type Source } from './site.js';

export interface ErrorDetails {
  /** What to do about it. */
  readonly fix: string;
  /**
   * The options of the failed call that the problem or the fix names, exactly as they stand there between backticks:
   * `['createNamespace: true']`. A program with words of its own for them, as the command line has flags, swaps those in.
   */
  readonly options?: readonly string[] | undefined;
  /** The id of the resource concerned. */
  readonly id?: string | undefined;
  /** Where the user's code caused it. Defaults to the line that is running. */
  readonly site?: Site | undefined;
  /** The line itself, when it is known without a stack. */
  readonly source?: Source | undefined;
  readonly cause?: unknown;
}

const BRAND = Symbol.for('trivet.error');

/**
 * Every refusal. Branch on `code`. `message` is the whole text for a person: file and line, resource, problem and fix.
 * `instanceof` works across installed copies.
 *
 * @example
 * ```ts
 * import { TrivetError } from '@trivet/tracking';
 *
 * export function checkPort(port: number): void {
 *   if (port > 65535) throw new TrivetError('invalid-value', `${port} is no port.`, { fix: 'Use 1 to 65535.' });
 * }
 * ```
 */
export class TrivetError extends Error {
  override readonly name = 'TrivetError';
  /** What is wrong, without the place and the fix. */
  readonly problem: string;
  readonly fix: string;
  readonly options: readonly string[];
  readonly id: string | undefined;
  readonly source: Source | undefined;

  constructor(
    readonly code: string,
    problem: string,
    details: ErrorDetails,
  ) {
    const source = 'source' in details ? details.source : locate(details.site ?? here(100));
    const place = source ? `${source.file}:${source.line}: ` : '';
    const subject = details.id === undefined ? '' : `${details.id}: `;
    // An error may quote a cluster, a chart or a registry, and is likely to end up on a terminal.
    const message = printable(`${place}${subject}${problem}\n${details.fix}`);
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.problem = printable(`${problem}`);
    this.fix = details.fix && printable(details.fix);
    this.options = details.options ?? [];
    this.id = details.id;
    this.source = source;
    Object.defineProperty(this, BRAND, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary test
    if (this !== TrivetError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}
