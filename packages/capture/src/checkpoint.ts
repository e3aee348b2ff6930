import type { DriverState } from '@memscribe/adapter-kit';
import { type PipelineState, redactFields } from '@memscribe/pipeline';
import type { Redactor } from '@memscribe/redact';
import type { LinePosition } from '@memscribe/sources';

/** Where a capture stands. It is JSON, and is good for the same version of Memscribe and the same options. */
export interface Checkpoint extends LinePosition {
  state: string;
}

export interface CaptureState {
  driver?: DriverState | undefined;
  pipeline?: PipelineState | undefined;
}

export const AT_START: Checkpoint = { offset: 0, line: 1, state: '{}' };

/** Projects and open calls are the only text in the state, and they leave redacted like all else. */
export function saveState(driver: DriverState, pipeline: PipelineState, redactor: Redactor | null): string {
  const redact = <Data>(data: Data): Data => (redactor ? redactFields(data, redactor) : data);
  const sessions = mapValues(driver.sessions, (session) => ({
    ...session,
    project: redact(session.project),
    calls: mapValues(session.calls, redact),
  }));
  const state: CaptureState = { driver: { ...driver, sessions }, pipeline };
  return JSON.stringify(state, (_key, value) => {
    if (value instanceof Map) return { $map: [...value] };
    return value instanceof Set ? { $set: [...value] } : value;
  });
}

export function restoreState({ state }: Checkpoint): CaptureState {
  return JSON.parse(state, (_key, value) => {
    if (value?.$map) return new Map(value.$map);
    return value?.$set ? new Set(value.$set) : value;
  });
}

function mapValues<Key, Value>(map: ReadonlyMap<Key, Value>, change: (value: Value) => Value): Map<Key, Value> {
  return new Map(Array.from(map, ([key, value]) => [key, change(value)]));
}
