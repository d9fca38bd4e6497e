export { toClusterRole } from './emit/cluster-role.js';
export { type CompositionOptions, functionNameOf, toComposite, toComposition, toFunction } from './emit/composition.js';
export type { SurveyOptions } from './emit/survey.js';
export { toXrd } from './emit/xrd.js';
export {
  type CustomCondition,
  connectionDetail,
  pipelineContext,
  setCondition,
  setPipelineContext,
  stepCredential,
} from './features.js';
export type { PipelineOptions } from './options.js';
export { runPipeline } from './pipeline/run-pipeline.js';
export type { FunctionRequest, FunctionResponse } from './protocol.js';
export type { Served } from './served.js';
export type { LogEvent } from './server/handler.js';
export { type FunctionServer, type ServeOptions, serve } from './server/serve.js';
