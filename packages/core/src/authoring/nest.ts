import { call, type Expr, here, type Path, pending, toExpr } from '@trivet/tracking';
import type { Recipe } from '../recipe.js';
import { schemaAt } from '../schema/json-schema.js';
import { invalidSpec, parseSpec, withDefaults } from '../schema/spec.js';
import { jsonSchemaOf, type Problem, validate } from '../schema/standard.js';
import { callBody } from '../trace/body.js';
import { defaultName } from '../trace/default-name.js';
import { activeTracer, type Tracer } from '../trace/tracer.js';
import { grouped } from './structure.js';

/** A copy of `expr` as plain data, with `fill` deciding what stands in each place that is not known. */
function build(expr: Expr, fill: (hole: Expr, path: Path) => unknown, path: Path = []): unknown {
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind === 'group' && (expr.value.kind === 'object' || expr.value.kind === 'array'))
    return build(expr.value, fill, path);
  if (expr.kind === 'array') return expr.items.map((item, index) => build(item, fill, [...path, index]));
  if (expr.kind !== 'object' || !expr.hasKnownKeys) return fill(expr, path);
  return Object.fromEntries(expr.fields.map(([key, value]) => [key, build(value, fill, [...path, key as string])]));
}

const startsWith = (path: Path, prefix: Path): boolean =>
  prefix.every((key, index) => String(path[index]) === String(key));

/** The spec for a nested body. What is known is validated now, and each Pending argument once it is resolved. */
function nestedSpec(tracer: Tracer, { definition }: Recipe, id: string, given: Expr): unknown {
  const holes: Path[] = [];
  const known = build(given, (_, path) => void holes.push(path));
  if (holes.length === 0) return parseSpec(definition, known, id);

  const schema = jsonSchemaOf(definition.spec);
  const problemsWith = (spec: unknown): Problem[] => {
    const problems: Problem[] = [];
    const filled = withDefaults(schema, spec ?? {}, [], problems);
    return [...problems, ...validate(definition.spec, filled).problems];
  };
  const concerns = (hole: Path, { path }: Problem): boolean => startsWith(path, hole) || startsWith(hole, path);
  const early = problemsWith(known).filter((problem) => !holes.some((hole) => concerns(hole, problem)));
  if (early.length > 0) throw invalidSpec(definition.kind, early, id);

  const site = here();
  const checked = (hole: Expr, path: Path): unknown => {
    const field = schemaAt(schema, path);
    const others = holes.filter((other) => !startsWith(other, path));
    const check = (value: unknown): unknown => {
      const spec = build(given, (_, at) => (startsWith(at, path) ? value : undefined));
      const problems = problemsWith(spec).filter((problem) => !others.some((other) => concerns(other, problem)));
      if (problems.length > 0) throw invalidSpec(definition.kind, problems, id);
      return withDefaults(field, value, path, []);
    };
    const value = tracer.produce(
      tracer.symbolic?.argument(hole, field, path) ?? call({ name: 'argument' }, check, [hole], site),
    );
    return hole.kind === 'template' ? `${value}` : value;
  };
  // Defaults go in first, so that none takes the place of a Pending that a replay shows as undefined.
  return build(
    toExpr(
      withDefaults(
        schema,
        build(given, (hole) => pending(hole)),
        [],
        [],
      ),
    ),
    checked,
  );
}

/** Runs a composition's body inside another, under `id`. */
export function nest(recipe: Recipe, id: unknown, spec: unknown): unknown {
  const tracer = activeTracer(recipe.definition.kind);
  const step = tracer.step(id);
  const input = nestedSpec(tracer, recipe, tracer.claim(step, true), tracer.capture(spec));
  return tracer.under(step, () =>
    grouped(tracer, recipe.definition.kind, () =>
      callBody(recipe, tracer, input, defaultName(tracer.self.name, tracer.steps)),
    ),
  );
}
