// The one shape that every container gives: a record with OTLP's names, and its attributes as a plain object.
import { asArray, asObject, asString } from '@memscribe/adapter-kit';
import { isJsonObject, type Json, type JsonObject, nestsTooDeep } from '@memscribe/core';
import type { Signal } from '../item.ts';
import { withoutPrivate } from './private.ts';

/** What places a record. The rest of a resource stands only on its first record, so output stays linear in input. */
const NAMING_KEYS = ['name', 'service.name', 'service.version'];
const LONGEST_NAME = 200;

/** Which records have all of their resource and scope. */
export type Spread = 'first' | 'each';

/** Makes the units of the records that share a resource and a scope. */
export class UnitMaker {
  readonly #spread: Spread;
  #resource: JsonObject;
  #scope: JsonObject = {};

  /** `resource` is OTLP's message of that name. */
  constructor(resource: Json | undefined, spread: Spread = 'first') {
    this.#spread = spread;
    this.#resource = asObject(plain(asObject(resource)).attributes);
  }

  enterScope(scope: Json | undefined): void {
    this.#scope = plain(asObject(scope));
  }

  unit(signal: Signal, record: JsonObject): JsonObject {
    const unit = { ...plain(record), signal, resource: this.#resource, scope: this.#scope };
    if (this.#spread === 'each') return unit;
    this.#resource = namesOf(this.#resource);
    this.#scope = namesOf(this.#scope);
    return unit;
  }
}

function namesOf(fields: JsonObject): JsonObject {
  const names: JsonObject = {};
  for (const key of NAMING_KEYS) {
    const name = fields[key];
    if (typeof name === 'string' && name.length <= LONGEST_NAME) names[key] = name;
  }
  return names;
}

/** One that nests too deep stays as it is, and is refused for that by whoever takes the unit. */
const plain = (message: JsonObject): JsonObject => (nestsTooDeep(message) ? message : asObject(unwrap(message)));

function unwrap(value: Json): Json {
  if (Array.isArray(value)) return value.map(unwrap);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).map(([key, member]) => {
    if (key === 'attributes' || key === 'filteredAttributes') return [key, attributesOf(member)];
    if (key !== 'body') return [key, unwrap(member)];
    const body = anyValue(member);
    return [key, isJsonObject(body) ? withoutPrivate(body) : body];
  });
  return Object.fromEntries(members);
}

function attributesOf(attributes: Json): JsonObject {
  return withoutPrivate(isJsonObject(attributes) ? attributes : Object.fromEntries(pairsOf(attributes)));
}

/** OTLP has `{key, value}`, and the JavaScript SDK `[key, value]`. */
function pairsOf(list: Json | undefined): [string, Json][] {
  return asArray(list).map((pair) =>
    Array.isArray(pair)
      ? [asString(pair[0]) ?? '', pair[1] ?? null]
      : [asString(asObject(pair).key) ?? '', anyValue(asObject(pair).value)],
  );
}

function anyValue(value: Json | undefined): Json {
  if (!isJsonObject(value)) return value ?? null;
  if (value.arrayValue) return asArray(asObject(value.arrayValue).values).map(anyValue);
  if (value.kvlistValue) return Object.fromEntries(pairsOf(asObject(value.kvlistValue).values));
  const { intValue } = value;
  if (typeof intValue === 'string' && /^-?\d{1,15}$/.test(intValue)) return Number(intValue);
  const scalar = value.stringValue ?? intValue ?? value.boolValue ?? value.doubleValue ?? value.bytesValue;
  return scalar ?? (Object.keys(value).length === 0 ? null : value);
}
