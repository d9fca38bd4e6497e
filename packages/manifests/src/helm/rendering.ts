// A chart is rendered in two ways. The *frozen* rendering has a fixed stand-in for all that the chart would make up, so it
// changes only when something has really changed, and can be cached. A *real* rendering is what Helm would install.
// Where the two differ are the chart's made-up values: see made-up/.
import { TrivetError } from '@trivet/core';
import type { ParsedManifest } from '../yaml/read.js';
import { type Sight, seeing, unansweredIn } from './cluster/sight.js';
import { differingFields } from './fields.js';
import { type Slot, slotsOf } from './made-up/slots.js';
import { makesUp, SORTED_KEYS, STAND_INS } from './made-up/stand-ins.js';
import { USE_FLUX } from './options.js';
import { cached, digestOf } from './program/cache.js';
import { filesOf } from './program/files.js';
import { stampOfHelm } from './program/helm.js';
import { type Invocation, isFromCrdsFolder, template } from './program/template.js';
import type { Variation } from './program/variant.js';

export interface Job extends Invocation {
  /** Absent if the chart sees no cluster. */
  readonly sight?: Sight | undefined;
}

export function unsteady(what: string): TrivetError {
  const problem = `The chart makes up ${what}, so each deploy would change it.`;
  return new TrivetError('unsteady-chart', problem, { fix: `Set the value that it makes up, or ${USE_FLUX}.` });
}

/** The renderings of one chart with one set of values. */
export class Rendering {
  /** The same for all that render alike. */
  readonly key: string;
  /** A real rendering that finding the slots has taken, and whose values nobody has yet. */
  #unused: ParsedManifest[] | undefined;

  constructor(readonly job: Job) {
    this.key = digestOf([job, stampOfHelm()]);
  }

  with(changes: Partial<Job>): Rendering {
    return new Rendering({ ...this.job, ...changes });
  }

  frozen(): readonly ParsedManifest[] {
    return cached(['frozen', this.key], () => {
      try {
        return this.#render(this.job, STAND_INS);
      } catch (error) {
        if (!(error instanceof TrivetError) || unansweredIn(error) || !this.#mayMakeUp()) throw error;
        // If the fault is the chart's own, this says so in the chart's own words.
        this.real();
        throw unsteady('values that it cannot be rendered without');
      }
    });
  }

  /** The frozen objects that come from templates. */
  templated(): ParsedManifest[] {
    return this.frozen().filter((object) => !isFromCrdsFolder(object));
  }

  /** The fields that hold made-up values. */
  slots(): readonly Slot[] {
    return cached(['slots', this.key], () => {
      const frozen = this.templated();
      if (!this.#mayMakeUp()) return [];
      const real = this.real();
      const fields = differingFields(frozen, real);
      if (!fields) throw unsteady('which objects it has');
      this.#unused = real;
      return slotsOf(fields, frozen, real);
    });
  }

  /** The templated objects with values that are made up anew. It is never cached, or two clusters would get the same. */
  real(variation?: Variation): ParsedManifest[] {
    const unused = variation ? undefined : this.#unused;
    this.#unused = undefined;
    return unused ?? this.#render({ ...this.job, includeCrds: false }, variation);
  }

  #mayMakeUp(): boolean {
    return makesUp(filesOf(this.job.chart), this.job.values);
  }

  #render(job: Job, variation: Variation | undefined): ParsedManifest[] {
    const variations = [SORTED_KEYS, job.sight && seeing(job.sight), variation];
    return template(
      job,
      variations.filter((each) => each !== undefined),
    );
  }
}
