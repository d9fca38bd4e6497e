// How a body becomes a graph. For libraries that add calls, and for back ends that trace a body without its spec.
export { type Expr, isPending, locate, toExpr } from '@trivet/tracking';
export { namedCall } from './authoring/extension.js';
export type { Values } from './evaluate/types.js';
export { inputsOf, referencesIn } from './link/edges.js';
export { link } from './link/link.js';
export type { Declared, Edge, Frame, SelfExprs } from './model.js';
export { OPERATIONS, operationOf } from './operations.js';
export { exportedComposition, isComposition, type Recipe, recipeOf } from './recipe.js';
export { fieldAt, metadataField, setMetadata } from './templates.js';
export { asRefusal, runBody } from './trace/body.js';
export { defaultName } from './trace/default-name.js';
export { lazySites } from './trace/lazy-sites.js';
export { SAMPLE_UID } from './trace/self.js';
export { surveyGraphs, surveySpecs } from './trace/survey.js';
export { traceSample } from './trace/trace.js';
export { activeTracer, type Symbolic, Tracer } from './trace/tracer.js';
