import { setField } from '@trivet/core/data';
import type { Reader, Writer } from 'protobufjs/minimal.js';

const VARINT = 0;
export const DELIMITED = 2;

/** How one field of a protobuf message is read and written. */
export interface Codec<T> {
  /** Reads one occurrence. Repeated fields and maps add it to `before`. */
  read(reader: Reader, wireType: number, before?: T): T;
  write(writer: Writer, field: number, value: T): void;
}

/** A message, which can also stand alone, without a tag or a length. */
export interface Message<T> extends Codec<T> {
  readFields(reader: Reader, end: number): T;
  writeFields(writer: Writer, value: T): Writer;
}

export const tag = (field: number, wireType: number): number => (field << 3) | wireType;

/** Reads a length, and gives the position at which that many bytes end. */
export function endOf(reader: Reader): number {
  const end = reader.uint32() + reader.pos;
  if (end > reader.len) throw new RangeError('The message is cut short.');
  return end;
}

export const string: Codec<string> = {
  read: (reader) => reader.string(),
  write: (writer, field, value) => writer.uint32(tag(field, DELIMITED)).string(value),
};

export const bytes: Codec<Uint8Array> = {
  read: (reader) => reader.bytes(),
  write: (writer, field, value) => writer.uint32(tag(field, DELIMITED)).bytes(value),
};

export const integer: Codec<number> = {
  read: (reader) => reader.uint32(),
  write: (writer, field, value) => writer.uint32(tag(field, VARINT)).uint32(value),
};

/** The members are numbered from 1. Zero, and numbers from a newer protocol, read as undefined. */
export function enumeration<const T>(...members: T[]): Codec<T | undefined> {
  return {
    read: (reader) => members[reader.uint32() - 1],
    write: (writer, field, value) => integer.write(writer, field, members.indexOf(value as T) + 1),
  };
}

export function repeated<T>(item: Codec<T>, { packed = false } = {}): Codec<readonly T[]> {
  return {
    read(reader, wireType, before = []) {
      const items = before as T[];
      if (!packed || wireType !== DELIMITED) items.push(item.read(reader, wireType));
      else for (const end = endOf(reader); reader.pos < end; ) items.push(item.read(reader, VARINT));
      return items;
    },
    write(writer, field, items) {
      for (const value of items) item.write(writer, field, value);
    },
  };
}

/** `empty` is what an entry without a value holds. */
export function map<T>(item: Codec<T>, empty: NoInfer<T>): Codec<Readonly<Record<string, T>>> {
  const entry = message<{ key?: string; value?: T }>({ key: [1, string], value: [2, item] });
  return {
    read(reader, wireType, entries = {}) {
      const { key = '', value = empty } = entry.read(reader, wireType);
      setField(entries, key, value);
      return entries;
    },
    write(writer, field, entries) {
      for (const [key, value] of Object.entries(entries)) entry.write(writer, field, { key, value });
    },
  };
}

/** A message from its field numbers. Unknown fields are skipped, and absent ones are left out. */
export function message<T>(fields: { [K in keyof T]-?: readonly [number, Codec<T[K] | undefined>] }): Message<T> {
  const list = Object.entries<readonly [number, Codec<unknown>]>(fields).map(([name, [number, codec]]) => ({
    name,
    number,
    codec,
  }));
  const byNumber = new Map(list.map((field) => [field.number, field]));
  return delimited({
    readFields(reader, end) {
      const value: Record<string, unknown> = {};
      while (reader.pos < end) {
        const key = reader.uint32();
        const field = byNumber.get(key >>> 3);
        if (field) value[field.name] = field.codec.read(reader, key & 7, value[field.name]);
        else reader.skipType(key & 7);
      }
      return value as T;
    },
    writeFields(writer, value) {
      for (const { name, number, codec } of list) {
        const item = value[name as keyof T];
        if (item !== undefined) codec.write(writer, number, item);
      }
      return writer;
    },
  });
}

export function delimited<T>({ readFields, writeFields }: Omit<Message<T>, keyof Codec<T>>): Message<T> {
  return {
    readFields,
    writeFields,
    read: (reader) => readFields(reader, endOf(reader)),
    write: (writer, field, value) => writeFields(writer.uint32(tag(field, DELIMITED)).fork(), value).ldelim(),
  };
}
