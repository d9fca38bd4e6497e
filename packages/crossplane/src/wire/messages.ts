import protobuf from 'protobufjs/minimal.js';
import type {
  Condition,
  Credentials,
  Fetched,
  FunctionRequest,
  FunctionResponse,
  Resource,
  ResourceSelector,
  Result,
  State,
} from '../protocol.js';
import { bytes, enumeration, integer, type Message, map, message, repeated, string } from './codec.js';
import { struct } from './struct.js';

// The field numbers of apiextensions.fn.proto.v1, which v1beta1 shares.

const byteMap = map(bytes, new Uint8Array());

const resource = message<Resource>({
  resource: [1, struct],
  connectionDetails: [2, byteMap],
  ready: [3, enumeration(true, false)],
});

const state = message<State>({ composite: [1, resource], resources: [2, map(resource, {})] });
const fetched = map(message<Fetched[string]>({ items: [1, repeated(resource)] }), {});
const capability = enumeration('capabilities', 'required-resources', 'credentials', 'conditions', 'required-schemas');

const request = message<FunctionRequest>({
  meta: [1, message({ tag: [1, string], capabilities: [2, repeated(capability, { packed: true })] })],
  observed: [2, state],
  desired: [3, state],
  input: [4, struct],
  context: [5, struct],
  extraResources: [6, fetched],
  credentials: [7, map(message<Credentials>({ credentialData: [1, message({ data: [1, byteMap] })] }), {})],
  requiredResources: [8, fetched],
});

const selector = message<ResourceSelector>({
  apiVersion: [1, string],
  kind: [2, string],
  matchName: [3, string],
  matchLabels: [4, message({ labels: [1, map(string, '')] })],
  namespace: [5, string],
});
const selectors = map(selector, { apiVersion: '', kind: '' });

const result = message<Result>({
  severity: [1, enumeration('fatal', 'warning', 'normal')],
  message: [2, string],
  reason: [3, string],
});

const condition = message<Condition>({
  type: [1, string],
  status: [2, enumeration('Unknown', 'True', 'False')],
  reason: [3, string],
  message: [4, string],
});

const response = message<FunctionResponse>({
  meta: [1, message({ tag: [1, string], ttl: [2, message({ seconds: [1, integer] })] })],
  desired: [2, state],
  results: [3, repeated(result)],
  context: [4, struct],
  requirements: [5, message({ extraResources: [1, selectors], resources: [2, selectors] })],
  conditions: [6, repeated(condition)],
});

export type HealthStatus = 'serving' | 'not-serving' | 'unknown-service';

export interface HealthRequest {
  readonly service?: string;
}

// Those of grpc.health.v1.
const healthRequest = message<HealthRequest>({ service: [1, string] });
const healthResponse = message<{ status: HealthStatus }>({
  status: [1, enumeration('serving', 'not-serving', 'unknown-service')],
});

const decode = <T>(type: Message<T>, data: Buffer): T => type.readFields(protobuf.Reader.create(data), data.length);

function encode<T>(type: Message<T>, value: T): Buffer {
  const data = type.writeFields(protobuf.Writer.create(), value).finish();
  return Buffer.from(data.buffer, data.byteOffset, data.length);
}

export const decodeRequest = (data: Buffer): FunctionRequest => decode(request, data);
export const encodeResponse = (value: FunctionResponse): Buffer => encode(response, value);
export const decodeHealthRequest = (data: Buffer): HealthRequest => decode(healthRequest, data);
export const encodeHealthResponse = (status: HealthStatus): Buffer => encode(healthResponse, { status });
