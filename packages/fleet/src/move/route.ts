// Where a move starts from, by the instance's record.

import { isDeepStrictEqual } from 'node:util';
import type { ObjectRef } from '@trivet/client';
import type { Composition } from '@trivet/core';
import type { Backend, Handover } from '@trivet/core/backend';
import { mergePatch } from '@trivet/core/data';
import type { HeldInstance, SpecOptions } from '@trivet/direct';
import { failure } from '@trivet/direct/reading';
import { kindVia } from '../delivery.js';

/** One object of the instance, under its id in the composition. */
export interface Moving extends ObjectRef {
  readonly id: string;
}

/** What the record holds while a move is unfinished, when it names no objects and has no revision with values. */
export interface Note {
  readonly kind: string;
  readonly spec: unknown;
  readonly objects: readonly Moving[];
}

type Stored = NonNullable<HeldInstance['record']>;

export const titleOf = ({ name, controller }: Backend): string => controller?.title ?? name;

/** Nothing for the direct back end. */
export function handoverOf({ name, controller }: Backend): Handover | undefined {
  if (!controller || controller.handover) return controller?.handover;
  throw failure('unsupported', `The back end ${name} does not say how objects are handed over.`, 'Use another.');
}

/** The back end that an instance is on. */
export function backendOf(
  record: Stored,
  name: string,
  { definition }: Composition,
  known: readonly Backend[],
): Backend {
  const recordedBy = ({ name, controller }: Backend): string =>
    controller ? kindVia(name, definition.kind) : definition.kind;
  const found = known.find((backend) => recordedBy(backend) === record.composition.kind);
  if (found) return found;
  const problem = `"${name}" is an instance of ${record.composition.kind}, not of ${definition.kind}.`;
  throw failure('foreign', problem, 'Give the file that it was deployed from.');
}

/** The back end that an unfinished move is to leave: the one that it began on, unless it is now to go back there. */
export function otherEnd({ from, to }: NonNullable<Stored['move']>, goal: Backend, known: readonly Backend[]): Backend {
  const name = new Map([
    [to, from],
    [from, to],
  ]).get(goal.name);
  const found = known.find((backend) => backend.name === name);
  if (found) return found;
  const fix = `Finish it with \`via: '${to}'\`, or go back with \`via: '${from}'\`.`;
  throw failure('moving', `The move from ${from} to ${to} has not finished.`, fix, {
    options: [`via: '${to}'`, `via: '${from}'`],
  });
}

/** Nothing checks any more what other values would change, so a move ends with those that it began with. */
export function refuseOtherInput(
  note: Note,
  { definition }: Composition,
  { spec = {}, reuseValues }: SpecOptions,
): void {
  const merged = reuseValues ? mergePatch(note.spec, spec) : spec;
  const given = typeof reuseValues === 'function' ? reuseValues(merged) : merged;
  if (note.kind === definition.kind && isDeepStrictEqual(JSON.parse(JSON.stringify(given)), note.spec)) return;
  const problem = `A move of this ${note.kind} has begun with another file or other values, and has not finished.`;
  throw failure('moving', problem, 'Run it again with the same file, and `reuseValues`.', { options: ['reuseValues'] });
}
