import { type Composition, TrivetError } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { formatPath } from '@trivet/core/data';
import { isClosed, jsonSchemaOf } from '@trivet/core/schema';
import { type Recipe, recipeOf } from '@trivet/core/tracing';
import { firstDifference } from '@trivet/tracking';
import { checkBySamples } from './replay/check.js';
import { hiddenCheckIn } from './rgd/hidden-checks.js';
import { checkNames, checkVersions } from './rgd/names.js';
import { SimpleSchemaWriter } from './rgd/simple-schema.js';
import { type RgdSpec, writeSpec } from './rgd/write.js';
import { lower } from './spec/lower.js';
import { type SymbolicGraph, type TraceOptions, traceSymbolic } from './symbolic/trace.js';

export interface Compiled {
  readonly spec: RgdSpec;
  readonly traced: SymbolicGraph;
}

function checkSchema({ definition, site }: Recipe): void {
  const schema = jsonSchemaOf(definition.spec);
  const hidden = hiddenCheckIn(definition.spec);
  if (hidden) {
    const problem = `${formatPath(['spec', ...hidden])} has a custom check, a transform or a pattern with flags, which kro cannot run.`;
    const fix = 'Say it with bounds or a plain pattern, or as an if with a throw in the body.';
    throw new TrivetError('unsupported-schema', problem, { fix, site });
  }
  if (!isClosed(schema)) {
    const problem = 'kro needs the spec to be an object with named fields.';
    throw new TrivetError('unsupported-schema', problem, { fix: 'Use z.object({ … }).', site });
  }
  new SimpleSchemaWriter(site, new Map()).fields(lower(schema).schema);
}

/** Code that worked on the text of a token, and not on what it stands for, gives another result with other tokens. */
function checkByRetracing(recipe: Recipe, { spec, traced }: Compiled, options: TraceOptions): void {
  const again = writeSpec(recipe, traceSymbolic(recipe, { ...options, tokenPadding: 3 }));
  const path = firstDifference(spec, again);
  if (!path) return;
  const declared = (graph: Graph) => [...graph.declarations.values()].filter(({ role }) => role !== 'extension');
  const declaration = path[0] === 'resources' ? declared(traced.graph)[Number(path[1])] : undefined;
  throw new TrivetError(
    'untraceable',
    `${formatPath(declaration ? path.slice(3) : path)} differs from one trace of the body to the next.`,
    {
      fix: 'Some code here is not deterministic, or works on a value of the spec out of sight. Pass its result in the spec.',
      id: declaration?.id,
      site: declaration?.site ?? recipe.site,
    },
  );
}

function compileWith(composition: Composition, options: TraceOptions): Compiled {
  const recipe = recipeOf(composition);
  const traced = traceSymbolic(recipe, options);
  const compiled = { traced, spec: writeSpec(recipe, traced) };
  checkBySamples(composition, traced);
  checkByRetracing(recipe, compiled, options);
  return compiled;
}

/**
 * Traces a composition, writes it for kro, and checks the result.
 *
 * Merging makes a value symbolic that is plain on each path, and CEL can do less with it than JavaScript. So a body that
 * is refused gets a second try with its paths kept apart, which works as long as they are few.
 */
export function compile(composition: Composition): Compiled {
  const recipe = recipeOf(composition);
  checkNames(recipe);
  checkVersions(recipe);
  checkSchema(recipe);
  try {
    return compileWith(composition, {});
  } catch (refusal) {
    if (!(refusal instanceof TrivetError) || ['unsupported', 'too-many-paths'].includes(refusal.code)) throw refusal;
    try {
      return compileWith(composition, { joinsStatements: false });
    } catch (second) {
      throw second instanceof TrivetError ? refusal : second;
    }
  }
}
