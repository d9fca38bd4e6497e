// Specs and JSON Schemas: validating them, looking into them, and making up samples.

export { type FieldReference, fieldsOf } from './schema/field-reference.js';
export {
  deprecatedAs,
  overridingFormerFields,
  type Rename,
  renamesIn,
  specSchemaOf,
  storedSchemaOf,
  withCurrentNames,
  withFormerFields,
} from './schema/former-fields.js';
export { isPortablePattern } from './schema/go-pattern.js';
export { fieldSchema, isClosed, isScalarSchema, schemaAt } from './schema/json-schema.js';
export { type SampleOptions, sampleSpecs } from './schema/samples.js';
export { parseSpec, withDefaults, withoutUnknownFields } from './schema/spec.js';
export { jsonSchemaOf, validate } from './schema/standard.js';
export { valuesSchemaOf } from './schema/values-schema.js';
