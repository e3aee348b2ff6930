// What Claude Code and Codex write to a hook's stdin. The fields that matter here are the same in both.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import type { HookTranscript } from '@memscribe/store';

export interface Payload {
  event: string | null;
  /** Why a session starts: `startup`, `resume`, `clear` or `compact`. */
  cause: string | null;
  cwd: string | null;
  /** `null` for a session that keeps none. */
  transcript: HookTranscript | null;
}

/** A payload may hold a tool's whole output. */
const MOST_BYTES = 64 * 1024 * 1024;

export async function readPayload(input: Readable, patienceMs: number): Promise<Payload> {
  const fields = await readObject(input, patienceMs);
  const text = (name: string): string | null => (typeof fields[name] === 'string' && fields[name]) || null;
  const pathIn = (name: string): string | undefined => {
    const path = text(name)?.replace(/^~(?=[\\/])/, homedir);
    return path && resolve(text('cwd') ?? '', path);
  };
  const path = pathIn('transcript_path');
  return {
    event: text('hook_event_name'),
    cause: text('source'),
    cwd: text('cwd'),
    transcript: path ? { path, subagentPath: pathIn('agent_transcript_path') } : null,
  };
}

/** The input need not end: what has come in time is taken. */
async function readObject(input: Readable, patienceMs: number): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise<void>((done) => {
    const timer = setTimeout(() => setImmediate(end), patienceMs);
    const end = (): void => done(clearTimeout(timer));
    input.on('end', end).on('error', end);
    input.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MOST_BYTES) end();
      else chunks.push(chunk);
    });
  });
  input.destroy();
  if (size > MOST_BYTES) throw new Error(`the hook's payload is over the limit of ${MOST_BYTES} bytes`);
  try {
    const value = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
    if (value?.constructor === Object) return value;
  } catch {
    // Its message would quote the input.
  }
  throw new Error("hook takes an agent's payload on stdin, which is one JSON object; see --help");
}
