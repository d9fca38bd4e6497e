import { createInterface, type Interface } from 'node:readline';
import type { Progress } from './progress.js';

/** Asks on stderr, and reads the answers from stdin, be it a terminal or a pipe. No answer is a no. */
export class Questions {
  #reader: Interface | undefined;
  #answers: AsyncIterator<string> | undefined;
  #last = Promise.resolve(false);

  constructor(private readonly progress: Progress) {}

  /** The instances of a project may ask at once, so each question waits for the answer to the last. */
  confirm(question: string): Promise<boolean> {
    this.#last = this.#last.then(() => this.#ask(question));
    return this.#last;
  }

  async #ask(question: string): Promise<boolean> {
    const resume = this.progress.pause();
    process.stderr.write(`${question} [y/N] `);
    const answer = await this.#next().finally(resume);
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
