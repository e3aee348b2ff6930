import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { captureTo, type LogInput, MemscribeError } from '@memscribe/capture';
import { isNode, tryParseJson } from '@memscribe/core';

/** One tool's logs, end to end. */
export interface Corpus {
  tool: string;
  records: number;
  /** The same logs with ids of their own. Without them, all but the first copy would be skipped as repeats. */
  copy(serial: number): string;
  /** The same, log by log. */
  copies(serial: number): string[];
}

/** Those whose logs reach gigabytes, and can be joined end to end. */
const TOOLS = ['claude_code', 'codex'];
const TAIL_LENGTH = 5;
/** The last characters of a UUID, or of an id that a model's API gave. */
const ID_TAIL =
  /(?<=-[\da-f]{4}-[\da-f]{4}-[\da-f]{7})[\da-f]{5}\b|\w{5}\b(?<=\b(?:msg|toolu|call|req|resp|fc|ctc|rs)_\w{16,80})/;

/** The `.jsonl` logs below a folder, by tool. Other files, and lines that the floor cannot parse, are left out. */
export async function readCorpora(folder: string): Promise<Corpus[]> {
  const tools = new Map<string, { logs: string[]; records: number; episodes: number }>();
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
  for (const path of names.sort().map((name) => join(folder, name))) {
    const { tool, episodes } = await survey(path);
    if (tool === null || !TOOLS.includes(tool)) continue;
    const found = tools.get(tool) ?? { logs: [], records: 0, episodes: 0 };
    const lines = readFileSync(path, 'utf8').split('\n').filter(tryParseJson);
    found.logs.push(`${lines.join('\n')}\n`);
    found.records += lines.length;
    found.episodes += episodes;
    tools.set(tool, found);
  }
  if (tools.size === 0) throw new Error(`no logs below ${folder}`);

  const corpora: Corpus[] = [];
  for (const [tool, { logs, records, episodes }] of tools) {
    const pieces = logs.map((log) => log.split(ID_TAIL));
    const copies = (serial: number): string[] =>
      pieces.map((each) => each.join(serial.toString(16).padStart(TAIL_LENGTH, '0')));
    const copy = (serial: number): string => copies(serial).join('');
    // Joined logs that were read as repeats or as copied history would flatter every figure.
    const joined = await survey([Buffer.from(copy(0)), Buffer.from(copy(1))]);
    if (joined.episodes < 0.9 * 2 * episodes)
      throw new Error(`${tool}: two copies of ${episodes} episodes give only ${joined.episodes}`);
    corpora.push({ tool, records, copy, copies });
  }
  return corpora;
}

async function survey(log: LogInput): Promise<{ tool: string | null; episodes: number }> {
  let episodes = 0;
  try {
    const { source } = await captureTo(
      {
        write: (items) => {
          episodes += items.filter((item) => isNode(item) && item.node === 'episode').length;
        },
      },
      log,
      { emit: 'nodes' },
    );
    return { tool: source, episodes };
  } catch (error) {
    if (error instanceof MemscribeError && error.code === 'unrecognized_log') return { tool: null, episodes };
    throw error;
  }
}
