// The contract between core and a back end. Authors of compositions need only the main entry.

export { declareExtension, type Extension } from './authoring/extension.js';
export { HOLDS_MADE_UP } from './authoring/release.js';
export type {
  Backend,
  Capability,
  CheckOptions,
  Controller,
  EmittedObject,
  Find,
  Installation,
  InstallationOptions,
} from './backends/backend.js';
export type { Handover } from './backends/handover.js';
export type { Objection, Reconciler, ServedKind, Whereabouts } from './backends/reconciler.js';
export type { Program, Staging, TemplateRevision } from './backends/staging.js';
export { checkSupport, survey } from './backends/support.js';
export * from './deprecated.js';
export { createEvaluator } from './evaluate/evaluator.js';
export { hookMembersOf } from './evaluate/hook-members.js';
export type {
  BlockedMember,
  Evaluator,
  ExcludedMember,
  Member,
  ResolvedMember,
  Target,
  World,
} from './evaluate/types.js';
export { instanceManifest } from './instance-manifest.js';
export type { Renamer } from './link/rename.js';
export type { Declaration, ExtensionDeclaration, ExternalDeclaration, Graph, ResourceDeclaration } from './model.js';
export {
  type Hook,
  type HookEvent,
  type MadeUp,
  type MadeUpPiece,
  type Release,
  type ReleaseInput,
  type ReleaseStage,
  stageOf,
} from './release.js';
export { describeWait } from './render.js';
export type { Capabilities, ClusterView, Inquirer, KnownRelease, Query } from './trace/inquiry.js';
export { type TraceOptions, trace } from './trace/trace.js';
