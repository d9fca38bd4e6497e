import { createInterface, type Interface } from 'node:readline';
import type { Progress } from './progress.js';

/** Asks on stderr, and reads the answers from stdin, be it a terminal or a pipe. No answer is a no. */
export class Questions {
  #reader: Interface | undefined;
  #answers: AsyncIterator<string> | undefined;

  constructor(private readonly progress: Progress) {}

  async confirm(question: string): Promise<boolean> {
    this.progress.flush();
    process.stderr.write(`${question} [y/N] `);
    const answer = await this.#next();
    if (!process.stdin.isTTY || answer === undefined) process.stderr.write('\n');
    return /^y(es)?$/i.test(answer?.trim() ?? '');
  }

  close(): void {
    this.#reader?.close();
  }

  async #next(): Promise<string | undefined> {
    // `-f -` has read it all.
    if (!this.#answers && process.stdin.readableEnded) return undefined;
    this.#reader ??= createInterface({ input: process.stdin, terminal: false });
    this.#answers ??= this.#reader[Symbol.asyncIterator]();
    return (await this.#answers.next()).value;
  }
}
