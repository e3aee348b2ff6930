// OTLP's JSON and the JavaScript SDK's own objects: one value, one a line, or indented and end to end.
import { asArray, documentUnits, type Unit, utf8 } from '@memscribe/adapter-kit';
import { isJsonObject, type Json, type JsonObject, nestsTooDeep, tryParseJson, valueEnd } from '@memscribe/core';
import { withoutPrivateText } from './private.ts';
import { sdkUnits } from './sdk-objects.ts';
import { type Spread, UnitMaker } from './units.ts';

const SIGNALS = [
  { signal: 'log', resources: 'resourceLogs', scopes: 'scopeLogs', records: 'logRecords' },
  { signal: 'span', resources: 'resourceSpans', scopes: 'scopeSpans', records: 'spans' },
  { signal: 'metric', resources: 'resourceMetrics', scopes: 'scopeMetrics', records: 'metrics' },
] as const;

const HEAD_BYTES = 64 * 1024;
const REQUEST = /^\{\s{0,99}"(resource(?:Logs|Spans|Metrics))"\s{0,99}:/;
const SDK_OBJECT =
  /^\{\s{0,99}(?:"resource"\s{0,9}:\s{0,9}\{\s{0,99}"_rawAttributes"|"_spanContext"\s{0,9}:\s{0,9}\{|"hrTime"\s{0,9}:\s{0,9}\[)/;
/** Inside a value no line begins with a brace, and no request begins. So a torn value swallows none after it. */
const VALUE_START = /(?<=\n)(?=\{)|(?=\{\s{0,99}"resource(?:Logs|Spans|Metrics)")/;

export function isJsonTelemetry(bytes: Uint8Array): boolean {
  const opening = utf8(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (REQUEST.test(opening) || SDK_OBJECT.test(opening)) return true;
  // The end of a file, cut within a line.
  const lineEnd = opening.indexOf('\n');
  return (
    opening
      .slice(0, lineEnd + 1)
      .trimEnd()
      .endsWith(']}') && REQUEST.test(opening.slice(lineEnd).trimStart())
  );
}

export function* jsonUnits(text: string): Generator<Unit> {
  for (const piece of text.split(VALUE_START)) {
    const json = piece.trim();
    const name = REQUEST.exec(json)?.[1];
    const keys = SIGNALS.find(({ resources }) => resources === name);
    if (keys) yield* unitsOfRequest(tryParseJson(json) ?? json, keys);
    else if (json !== '') yield* unitsOfObject(json);
  }
}

/** One request that must be whole. Its members may come in any order, and unknown ones are passed over. */
export function* jsonBodyUnits(text: string): Generator<Unit> {
  const request = tryParseJson(text);
  if (isJsonObject(request)) for (const keys of SIGNALS) yield* unitsOfRequest(request, keys, 'each');
  else yield 'no JSON object';
}

function* unitsOfRequest(request: Json, keys: (typeof SIGNALS)[number], spread?: Spread): Generator<Unit> {
  for (const entry of open(request, keys.resources).children) {
    const resource = open(entry, keys.scopes);
    const maker = new UnitMaker(resource.fields.resource, spread);
    for (const child of resource.children) {
      const scope = open(child, keys.records);
      maker.enterScope(scope.fields.scope);
      for (const record of scope.children)
        yield isJsonObject(record) ? maker.unit(keys.signal, record) : damaged(record);
    }
  }
}

/** One level of the tree. What is damaged comes as text and is handed down, so only the record with the damage is lost. */
function open(node: Json, key: string): { fields: JsonObject; children: readonly Json[] } {
  if (isJsonObject(node)) return { fields: node, children: asArray(node[key]) };
  if (typeof node !== 'string') return { fields: {}, children: [node] };
  const [first = node, ...rest] = documentUnits(node, key);
  if (!isJsonObject(first)) return { fields: {}, children: [node] };
  // One that ends before its first child is itself the damage.
  return { fields: first, children: rest.length > 0 ? rest : [node] };
}

function* unitsOfObject(text: string): Generator<Unit> {
  const end = valueEnd(text, 0);
  const value = tryParseJson(text.slice(0, end));
  const units = isJsonObject(value) ? sdkUnits(value) : null;
  if (units) yield* units;
  const rest = units ? text.slice(end).trim() : text;
  if (rest !== '') yield damaged(rest);
}

function damaged(value: Json): string {
  if (nestsTooDeep(value)) return 'a list that nests too deep';
  return withoutPrivateText(typeof value === 'string' ? value : JSON.stringify(value)).replace(/[\r\n]+/g, ' ') || '""';
}
