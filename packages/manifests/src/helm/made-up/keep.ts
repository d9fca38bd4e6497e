// Decides the made-up values of one deploy. Each is, in this order: the one in the instance's record, the one in the
// live object, or a new one.
import type { MadeUp } from '@trivet/core/backend';
import { formatPath, valueAt } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import type { ParsedManifest } from '../../yaml/read.js';
import type { Rendering } from '../rendering.js';
import { type Cell, cellsOf, recall, valueIn } from './cells.js';
import { isAging, lacksNames, renew } from './certificates.js';
import { drawPinned, isComputed } from './computed.js';
import { draw } from './draw.js';
import type { LiveObjects } from './live.js';
import { type Slot, type Values, valuesIn, withValues } from './slots.js';
import { familyOf, isRandomText } from './stand-ins.js';

const isNew = ({ kept }: Cell): boolean => kept === undefined;

export class Keeper {
  readonly warnings = new Set<string>();
  readonly #frozen: readonly ParsedManifest[];
  readonly #cellsOf: ReadonlyMap<Slot, Cell[]>;
  readonly #cells: readonly Cell[];
  /** The slots that had some value before. */
  readonly #filled = new Set<Slot>();
  /** The cells whose values come from live objects. */
  readonly #found: Cell[] = [];
  #fresh: Values = new Map();

  constructor(
    private readonly rendering: Rendering,
    private readonly memory: MadeUp,
    private readonly live: LiveObjects,
  ) {
    this.#frozen = rendering.frozen();
    this.#cellsOf = new Map(rendering.slots().map((slot) => [slot, cellsOf(slot)]));
    this.#cells = [...this.#cellsOf.values()].flat();
  }

  async decide(): Promise<Values> {
    const unknown = this.#recall();
    await Promise.all(unknown.filter((slot) => !slot.isChecksum).map((slot) => this.#find(slot)));
    const checksums = unknown.filter((slot) => slot.isChecksum);
    const isRestKept = this.#cells.every((cell) => cell.slot.isChecksum || !isNew(cell));
    if (
      checksums.length > 0 &&
      isRestKept &&
      (await this.live.haveConfigOf(withValues(this.#frozen, this.#values())))
    ) {
      await Promise.all(checksums.map((slot) => this.#find(slot)));
    }

    renew(this.#cells, this.#cells.filter(isAging));
    const hasFoundCertificates = this.#found.some(({ standIn }) => familyOf(standIn));
    if (this.#cells.some(isNew) || hasFoundCertificates) this.#makeUpTheRest();
    return this.#values();
  }

  #values(): Values {
    const valueFor = (cell: Cell): string => cell.kept ?? valueIn(this.#fresh, cell);
    return new Map([...this.#cellsOf].map(([slot, cells]) => [slot, cells.map(valueFor)]));
  }

  /** Gives the slots of which the record knows nothing. */
  #recall(): Slot[] {
    for (const [slot, cells] of this.#cellsOf) {
      const remembered = this.memory[slot.key];
      if (!remembered) continue;
      recall(cells, remembered);
      if (cells.length <= remembered.length) this.#filled.add(slot);
    }
    return [...this.#cellsOf.keys()].filter(({ key }) => !this.memory[key]);
  }

  async #find(slot: Slot): Promise<void> {
    const live = await this.live.of(this.#frozen[slot.index] as ParsedManifest);
    if (valueAt(live, slot.path)) this.#filled.add(slot);
    const values = valuesIn(slot, live);
    // A chart that was deployed with an empty value has made up none.
    if (!values || values.includes('')) return;
    for (const cell of this.#cellsOf.get(slot) ?? []) {
      cell.kept = values[cell.position];
      this.#found.push(cell);
    }
  }

  #makeUpTheRest(): void {
    const cells = this.#cells;
    this.#fresh = draw(this.rendering);
    this.#spreadKept();
    const outgrown = this.#found.filter((cell) => lacksNames(cell, valueIn(this.#fresh, cell)));
    renew(cells, [...outgrown, ...cells.filter(isNew)]);

    const computed = cells.filter((cell) => isNew(cell) && isComputed(cell));
    if (computed.length > 0 && cells.some((cell) => !isNew(cell) && isRandomText(cell.standIn))) {
      const { values, isComplete } = drawPinned(this.rendering, cells, this.#fresh);
      this.#fresh = values;
      const doubt = 'is new. If the chart computes it from a value that it made up earlier, set that one in values.';
      if (!isComplete) for (const { slot } of computed) this.#warn(slot, doubt);
    }

    for (const { slot } of cells.filter(isNew)) {
      const { manifest } = this.#frozen[slot.index] as ParsedManifest;
      if (this.#filled.has(slot) && isSecretKind(manifest))
        this.#warn(slot, 'is made up anew, as the old value no longer fits.');
    }
  }

  /** A value that is kept in one field may now be needed in another too. There the two are the same in a real rendering. */
  #spreadKept(): void {
    const kept = new Map(
      this.#cells.filter((cell) => !isNew(cell)).map((cell) => [valueIn(this.#fresh, cell), cell.kept]),
    );
    for (const cell of this.#cells) cell.kept ??= kept.get(valueIn(this.#fresh, cell));
  }

  #warn({ index, path }: Slot, what: string): void {
    const { manifest } = this.#frozen[index] as ParsedManifest;
    this.warnings.add(`${formatPath(path)} of the ${manifest.kind} ${valueAt(manifest, ['metadata', 'name'])} ${what}`);
  }
}
