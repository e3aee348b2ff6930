import { decodeRecord, removePrivateFields } from '@memscribe/adapter-kit';
import { type Adapter, itemsOf, MemscribeError, type SourceRecord } from '@memscribe/core';
import { LogCapture } from './log-capture.ts';
import { type LogInput, openLog, recordsOf } from './open-log.ts';
import type { ParseOptions } from './options.ts';
import { compileRules } from './user-rules.ts';

export interface FixtureOptions extends ParseOptions {
  /** A home folder that is not under `/home` or `Users`. */
  home?: string;
}

export interface NewFixture {
  source: string;
  /** The tool's version or, where the log has none, its variant. */
  version: string;
  text: string;
}

/** `/home/ann`, `/Users/ann`, `C:\\Users\\ann` as JSON escapes it, and `-Users-ann-` in a project folder's name. */
const USER_NAME = /(?<=\/(?:home|Users)\/|\\Users\\{1,8})[^/\\"\s]+|(?<=[/"\\-]-(?:home|Users)-)[A-Za-z0-9]+/g;

/** A JSON Lines log without its secrets, home folders and vendor prompts. */
export async function makeFixture(input: LogInput, options: FixtureOptions = {}): Promise<NewFixture> {
  const log = await openLog(input, options);
  if (!log || log.units) throw new MemscribeError('unrecognized_log', 'a fixture needs a JSON Lines log with a record');
  const { redactor } = compileRules(options.rules);
  const home = JSON.stringify(options.home ?? '').slice(1, -1);
  let text = '';
  for await (const record of recordsOf(log.chunks)) {
    const line = redactor.text(withoutVendorText(record, log.adapter));
    text += `${(home.length > 1 ? line.replaceAll(home, '/home/user') : line).replace(USER_NAME, 'user')}\n`;
  }
  return { source: log.adapter.source, version: versionOf(text, log.adapter), text };
}

function withoutVendorText(record: SourceRecord, adapter: Adapter): string {
  const decoded = decodeRecord(record, adapter);
  const text = removePrivateFields(record.text ?? '', decoded, adapter.privateFields ?? []);
  if (decoded.problem !== null) return text;
  return decoded.values.map((value) => JSON.stringify(adapter.withoutVendorText?.(value) ?? value)).join('');
}

function versionOf(text: string, adapter: Adapter): string {
  const items = new LogCapture(adapter, { redact: false, emit: 'events' }).write(Buffer.from(text));
  const [start] = itemsOf(items, 'session_start');
  const version = start?.tool_version ?? start?.variant.split('/').at(-1) ?? '';
  // It becomes a folder's name.
  return /^\w[\w.+-]{0,60}$/.test(version) ? version : 'unknown';
}
