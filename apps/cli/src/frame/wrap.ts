import { type Composition, compose, type Schema } from '@trivet/core';

const noSpec: Schema = {
  '~standard': {
    vendor: 'trivet',
    validate: (value) => ({ value }),
    jsonSchema: { input: () => ({ type: 'object' }) },
  },
};

/** A composition that only declares what a back end has emitted, for the direct engine to deploy. */
export const wrap = (kind: string, body: () => void): Composition =>
  compose({ apiVersion: 'trivet.dev/v1', kind: kind.slice(0, 63), spec: noSpec }, body);
