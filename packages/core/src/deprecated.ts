// What `@trivet/core/backend` also exports, for the programs that import it from there.

export { requireBackend } from './backends/support.js';
/** @deprecated Import it from `@trivet/core/data`. */
export {
  didYouMean,
  formatPath,
  isPlainObject,
  mergePatch,
  setField,
  suggest,
  valueAt,
  withSortedKeys,
} from './data.js';
/** @deprecated Import it from `@trivet/core`. */
export type { Instance, KindInfo, Manifest, Wait } from './index.js';
/** @deprecated Import it from `@trivet/core/kubernetes`. */
export {
  BOOKKEEPING,
  byKind,
  decodeBase64,
  definedKind,
  encodeBase64,
  foldStringData,
  groupKind,
  groupOf,
  type Identity,
  identityKey,
  identityOf,
  isBuiltIn,
  isKind,
  isSecretKind,
  Masker,
  usersOwn,
} from './kubernetes.js';
/** @deprecated Import it from `@trivet/core/readiness`. */
export {
  ITEM,
  judge,
  type Operand,
  READY,
  type Readiness,
  readinessFor,
  type Test,
  type Verdict,
  waiting,
} from './readiness.js';
/** @deprecated Import it from `@trivet/core/schema`. */
export {
  fieldSchema,
  isClosed,
  jsonSchemaOf,
  parseSpec,
  type SampleOptions,
  sampleSpecs,
  schemaAt,
} from './schema.js';
/** @deprecated Import it from `@trivet/core/tracing`. */
export {
  activeTracer,
  type Declared,
  defaultName,
  type Edge,
  type Expr,
  type Frame,
  fieldAt,
  inputsOf,
  isComposition,
  isPending,
  lazySites,
  link,
  locate,
  metadataField,
  namedCall,
  type Recipe,
  recipeOf,
  referencesIn,
  runBody,
  type SelfExprs,
  type Symbolic,
  setMetadata,
  surveyGraphs,
  surveySpecs,
  Tracer,
  toExpr,
  traceSample,
  type Values,
} from './tracing.js';
