// OTLP's protobuf. Bytes that cannot be read are only counted, since they may hold a private field.
import {
  type ProtoField,
  type ProtoMessage,
  protoBytes,
  protoInteger,
  protoList,
  protoText,
  readProto,
  type Unit,
} from '@memscribe/adapter-kit';
import { type Json, type JsonObject, LIMITS } from '@memscribe/core';
import type { Signal } from '../item.ts';
import { type FieldType, SCHEMA } from './protobuf-schema.ts';
import { type Spread, UnitMaker } from './units.ts';

/** Field 1, of bytes. A request, its entries and their resources all begin with it. */
export const RESOURCE_TAG = 0x0a;

const NO_BYTES = new Uint8Array();
const SPAN_START = 7;
/** A message can be two levels of JSON: a list and its element. */
const DEEPEST_MESSAGE = LIMITS.nesting / 2 - 5;

/** Every SDK names the service in the resource. */
export function isProtobufRequest(head: Uint8Array): boolean {
  if (head[0] !== RESOURCE_TAG) return false;
  const [entry = NO_BYTES] = childrenOf(readProto(head), 1);
  const [resource = NO_BYTES] = childrenOf(readProto(entry), 1);
  return protoList(readProto(resource), 1).some((pair) => protoText(readProto(pair), 1) === 'service.name');
}

export function* protobufUnits(bytes: Uint8Array, spread?: Spread): Generator<Unit> {
  const request = readProto(bytes);
  let isWhole = request.rest.length === 0;
  for (const entryBytes of childrenOf(request, 1)) {
    const entry = readProto(entryBytes);
    const maker = new UnitMaker(decode(readProto(protoBytes(entry, 1) ?? NO_BYTES), 'resource'), spread);
    isWhole &&= entry.rest.length === 0;
    for (const scopeBytes of childrenOf(entry, 2)) {
      const scope = readProto(scopeBytes);
      maker.enterScope(decode(readProto(protoBytes(scope, 1) ?? NO_BYTES), 'scope'));
      isWhole &&= scope.rest.length === 0;
      for (const recordBytes of protoList(scope, 2)) {
        const record = readProto(recordBytes);
        const signal = signalOf(record);
        yield record.rest.length > 0
          ? `a damaged protobuf record of ${recordBytes.length} bytes`
          : maker.unit(signal, decode(record, signal));
      }
    }
  }
  if (!isWhole) yield `protobuf of ${bytes.length} bytes that is damaged or cut off`;
}

/** One that is cut off still holds whole records. */
function childrenOf(message: ProtoMessage, number: number): Uint8Array[] {
  const children = protoList(message, number);
  return message.cutOff?.number === number ? [...children, message.cutOff.value] : children;
}

/** The bytes do not name their signal. Field 1 is a log record's time, but a span's trace id and a metric's name. */
function signalOf(record: ProtoMessage): Signal {
  if (protoBytes(record, 1) === null) return 'log';
  return protoInteger(record, SPAN_START) === null ? 'metric' : 'span';
}

/** A message in the form of OTLP's JSON. */
function decode({ fields, rest }: ProtoMessage, type: FieldType, depth = 0): JsonObject {
  const object: JsonObject = {};
  let unread = rest.length;
  for (const { number, value } of fields) {
    const [name = `field ${number}`, fieldType, repeated] = SCHEMA[type]?.[number] ?? [];
    const json = typeof value === 'bigint' ? numberOf(value, fieldType) : bytesOf(value, fieldType, depth);
    const list = object[name];
    if (json === undefined) unread += sizeOf(value);
    else if (Array.isArray(list) && repeated) list.push(json);
    else object[name] = repeated ? [json] : json;
  }
  return unread > 0 ? { ...object, unreadBytes: unread } : object;
}

const sizeOf = (value: ProtoField['value']): number => (typeof value === 'bigint' ? 0 : value.length);

function numberOf(bits: bigint, type: FieldType | undefined): Json {
  if (type === 'flag') return bits !== 0n;
  if (type === 'number') return Number(bits);
  if (type === 'double' || type === 'doubles') return new Float64Array(BigUint64Array.of(bits).buffer)[0] ?? null;
  return String(type === 'int64' ? BigInt.asIntN(64, bits) : bits);
}

function bytesOf(view: Uint8Array, type: FieldType | undefined, depth: number): Json | undefined {
  const bytes = Buffer.from(view.buffer, view.byteOffset, view.length);
  if (type === 'text') return bytes.toString();
  if (type === 'hex' || type === 'base64') return bytes.toString(type);
  if (type === 'uint64s' || type === 'doubles')
    return Array.from({ length: bytes.length >> 3 }, (_, index) => numberOf(bytes.readBigUInt64LE(8 * index), type));
  return type && SCHEMA[type] && depth < DEEPEST_MESSAGE ? decode(readProto(view), type, depth + 1) : undefined;
}
