import { isNode } from '@memscribe/capture';
import { type SessionTranscript, tokensIn } from '@memscribe/store';
import { counted } from '../output.ts';
import { type Block, blocksOf } from './transcript-blocks.ts';
import { jsonText, localTime, roughly } from './values.ts';

/** A way of writing a transcript. Labels and marks are ours, and all other text is untrusted. */
export interface Writer {
  head(title: string, facts: readonly (readonly [label: string, text: string])[]): string;
  section(label: string, text: string): string;
  block(block: Block, marks: readonly string[]): string;
}

/** Piece by piece, so that a long session is never held whole. */
export async function* renderTranscript(
  transcript: SessionTranscript,
  writer: Writer,
  isFull: boolean,
): AsyncGenerator<string> {
  const { session, items } = transcript;
  const subagents = new Map(session.subagents.map((subagent) => [subagent.session_id, subagent]));
  yield writer.head(session.title ?? '(untitled)', factsOf(transcript));
  let speaker = session.session_id;
  for await (const some of items) {
    let text = '';
    for (const item of some) {
      for (const block of blocksOf(item, isFull)) {
        if (item.session_id !== speaker && !isNode(item)) {
          speaker = item.session_id;
          const subagent = subagents.get(speaker);
          text += writer.section(subagent ? 'Subagent' : 'Session', (subagent ?? session).short_id);
        }
        text += writer.block(
          block,
          [block.isSpeech ? localTime(item.timestamp) : '', item.undone ?? ''].filter(Boolean),
        );
      }
    }
    yield text;
  }
}

function factsOf({ session, resume }: SessionTranscript): [string, string][] {
  const { totals } = session;
  const edits = `${counted(totals.edits, 'edit')} (+${totals.added_lines} -${totals.removed_lines})`;
  const facts: [string, string | null | undefined][] = [
    ['Session', session.session_id],
    ['Tool', `${session.source} ${session.tool_version ?? ''}`.trim()],
    ['Project', session.project],
    ['Folder', session.cwd === session.project ? null : session.cwd],
    ['Branch', session.branch],
    ['Time', [...new Set([localTime(session.started_at), localTime(session.ended_at)])].join(' to ')],
    ['Totals', `${counted(totals.prompts, 'prompt')}, ${edits}, ${roughly(tokensIn(totals))} tokens`],
    ['Parent', session.parent_session_id],
    ['Continues', session.continues],
    ...session.subagents.map(({ short_id, title }): [string, string] => ['Subagent', `${short_id}  ${title ?? ''}`]),
    ['Resume', resume?.command],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

/** One JSON document, with an item on each line. */
export async function* transcriptJson({ session, resume, items }: SessionTranscript): AsyncGenerator<string> {
  yield `{"session":${jsonText(session)},"resume":${jsonText(resume)},"items":[`;
  let count = 0;
  for await (const some of items) yield some.map((item) => `${count++ === 0 ? '' : ','}\n${jsonText(item)}`).join('');
  yield '\n]}\n';
}
