// A handler for a signal is JavaScript, so it cannot run while other JavaScript does, as in a body that loops for ever.
// Without a handler, the system ends the process whatever it is doing. So there is one only for a command that has
// something to tidy up, and it is taken away for as long as the user's own code runs.
import { subscribe } from 'node:diagnostics_channel';
import { constants } from 'node:os';
import { CliError } from './errors.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export class Interrupts {
  /** What to exit with, once a signal has come. */
  exitCode: number | undefined;
  readonly #controller = new AbortController();
  #isWanted = false;
  #isListening = false;

  get reason(): unknown {
    return this.#controller.signal.reason;
  }

  /** Aborts on the first Ctrl-C or SIGTERM after the present turn of the event loop. A second ends the process. */
  catch(): AbortSignal {
    if (!this.#isWanted) {
      this.#isWanted = true;
      // Not at once: a deploy runs the body first, and a signal that came before that would never be handled.
      setImmediate(this.#listen);
      subscribe('trivet.user-code', this.#stepAside);
    }
    return this.#controller.signal;
  }

  readonly #listen = (): void => {
    if (!this.#isListening) for (const name of SIGNALS) process.on(name, this.#onSignal);
    this.#isListening = true;
  };

  readonly #stepAside = (): void => {
    if (!this.#isListening) return;
    this.#isListening = false;
    for (const name of SIGNALS) process.off(name, this.#onSignal);
    queueMicrotask(this.#listen);
  };

  readonly #onSignal = (name: (typeof SIGNALS)[number]): void => {
    if (this.exitCode !== undefined) process.exit(this.exitCode);
    this.exitCode = 128 + constants.signals[name];
    this.#controller.abort(new CliError('interrupted', `Stopped by ${name}.`, ''));
  };
}
