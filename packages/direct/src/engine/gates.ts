interface Gate {
  holders: number;
  readonly waiting: (() => void)[];
}

/** Named gates. Each is shut while anybody holds it, and one that nobody has held is open. */
export class Gates {
  readonly #gates = new Map<string, Gate>();

  /** Shuts these gates. Gives the function that lets go of them, which may be called more than once. */
  hold(names: readonly string[]): () => void {
    const held = names.map((name) => {
      const gate = this.#gates.get(name) ?? { holders: 0, waiting: [] };
      this.#gates.set(name, gate);
      gate.holders++;
      return gate;
    });
    return () => {
      for (const gate of held.splice(0)) {
        if (--gate.holders === 0) for (const wake of gate.waiting.splice(0)) wake();
      }
    };
  }

  isShut(name: string): boolean {
    return Boolean(this.#gates.get(name)?.holders);
  }

  /** Resolves as soon as the gate is open. */
  async pass(name: string): Promise<void> {
    if (this.isShut(name)) await new Promise<void>((wake) => this.#gates.get(name)?.waiting.push(wake));
  }
}
