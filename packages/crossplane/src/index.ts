export { backend } from './backend.js';
export { toClusterRole } from './emit/cluster-role.js';
export { type CompositionOptions, functionNameOf, toComposite, toComposition, toFunction } from './emit/composition.js';
export type { DefinitionOptions } from './emit/installations.js';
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
export { answerCalls, isWorkerProcess } from './isolation/answer-calls.js';
export { type IsolatedOptions, serveIsolated } from './isolation/serve-isolated.js';
export { type OfflineOptions, type Reconciled, reconcileOffline } from './offline.js';
export type { PipelineOptions } from './options.js';
export { runPipeline } from './pipeline/run-pipeline.js';
export type { FunctionRequest, FunctionResponse } from './protocol.js';
export type { Served } from './served.js';
export type { FunctionServer, LogEvent, ServeOptions } from './server/options.js';
export { serve } from './server/serve.js';
