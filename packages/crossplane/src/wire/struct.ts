import { setField } from '@trivet/core/data';
import type { Reader, Writer } from 'protobufjs/minimal.js';
import type { Json, JsonObject } from '../protocol.js';
import { DELIMITED, delimited, endOf, tag } from './codec.js';

const [FIRST, SECOND] = [tag(1, DELIMITED), tag(2, DELIMITED)];
const [NULL, NUMBER, STRING, BOOLEAN] = [tag(1, 0), tag(2, 1), tag(3, DELIMITED), tag(4, 0)];
const [OBJECT, LIST] = [tag(5, DELIMITED), tag(6, DELIMITED)];

/** `google.protobuf.Struct`, straight from and to JSON. Nearly all of a request is this. */
export const struct = delimited<JsonObject>({ readFields: readObject, writeFields: writeObject });

/**
 * Go sends a map's keys in a new order each time. They are sorted here, as the API server sorts them, or else a
 * composition that lists a map's entries would change its objects on every reconcile.
 */
function readObject(reader: Reader, end: number): JsonObject {
  const entries: [string, Json][] = [];
  while (reader.pos < end) {
    const outer = reader.uint32();
    if (outer !== FIRST) {
      reader.skipType(outer & 7);
      continue;
    }
    const entry: [string, Json] = ['', null];
    for (const entryEnd = endOf(reader); reader.pos < entryEnd; ) {
      const inner = reader.uint32();
      if (inner === FIRST) entry[0] = reader.string();
      else if (inner === SECOND) entry[1] = readValue(reader);
      else reader.skipType(inner & 7);
    }
    entries.push(entry);
  }
  if (entries.length > 1) entries.sort((a, b) => (a[0] < b[0] ? -1 : 1));
  const object: Record<string, Json> = {};
  for (const entry of entries) setField(object, entry[0], entry[1]);
  return object;
}

function readValue(reader: Reader): Json {
  let value: Json = null;
  for (const end = endOf(reader); reader.pos < end; ) {
    const key = reader.uint32();
    if (key === STRING) value = reader.string();
    else if (key === OBJECT) value = readObject(reader, endOf(reader));
    else if (key === NUMBER) value = reader.double();
    else if (key === BOOLEAN) value = reader.bool();
    else if (key === LIST) value = readList(reader);
    else reader.skipType(key & 7);
  }
  return value;
}

function readList(reader: Reader): Json[] {
  const items: Json[] = [];
  for (const end = endOf(reader); reader.pos < end; ) {
    const key = reader.uint32();
    if (key === FIRST) items.push(readValue(reader));
    else reader.skipType(key & 7);
  }
  return items;
}

function writeObject(writer: Writer, object: JsonObject): Writer {
  for (const key of Object.keys(object)) {
    const value = object[key];
    if (value === undefined) continue;
    writeValue(writer.uint32(FIRST).fork().uint32(FIRST).string(key).uint32(SECOND), value);
    writer.ldelim();
  }
  return writer;
}

function writeValue(writer: Writer, value: Json): void {
  writer.fork();
  if (typeof value === 'string') writer.uint32(STRING).string(value);
  else if (typeof value === 'number') writer.uint32(NUMBER).double(value);
  else if (typeof value === 'boolean') writer.uint32(BOOLEAN).bool(value);
  else if (value === null) writer.uint32(NULL).uint32(0);
  else if (Array.isArray(value)) {
    writer.uint32(LIST).fork();
    for (const item of value) writeValue(writer.uint32(FIRST), item);
    writer.ldelim();
  } else writeObject(writer.uint32(OBJECT).fork(), value as JsonObject).ldelim();
  writer.ldelim();
}
