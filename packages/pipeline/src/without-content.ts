import { FOREIGN_JSON, UNTOUCHED } from './redact-event.ts';

/** Fields whose strings are structure. Every other string goes, so a new field is dropped until it is listed here. */
const STRUCTURE: ReadonlySet<string> = new Set([
  ...UNTOUCHED,
  ...['id', 'node', 'fact_status', 'from', 'to', 'target', 'prompt_event_id', 'relation', 'rule_id', 'category'],
  ...['origin', 'command', 'type', 'media_type', 'name', 'model', 'tool_version', 'reason', 'status', 'op'],
  ...['project', 'path', 'old_path', 'sha', 'branch'],
]);

/** An event or node with its shape, ids, paths and counts, and an empty string for all that anybody wrote. */
export function withoutContent<Data>(data: Data): Data {
  if (typeof data === 'string') return '' as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(withoutContent) as Data;
  const members = Object.entries(data)
    .filter(([key]) => key !== 'raw')
    .map(([key, value]) => [key, STRUCTURE.has(key) ? value : FOREIGN_JSON.has(key) ? null : withoutContent(value)]);
  return Object.fromEntries(members);
}
