import { hereDocumentEdits, reportedCommits, textOf, toolResult, userChoice } from '@memscribe/adapter-kit';
import type { EventBody, Part } from '@memscribe/core';
import { closeCall } from '../calls.ts';
import type { Context } from '../state.ts';
import { isOk, settleEdits } from './outcomes.ts';
import { wordsIn } from './own-words.ts';
import { typedTurn } from './turns.ts';

/** The tools whose result is what the person said. */
const CONVERSATIONAL = /^(?:ask_followup_question|attempt_completion|(?:plan|act)_mode_respon(?:d|se))$/;
const HEADING = /^\[(\w{1,60})[ \]:]/;

/** Cuts `[tool for 'target'] Result:` off a text. */
export function splitHeading(text: string): { name: string; rest: string } | null {
  const name = HEADING.exec(text)?.[1];
  const end = name ? /\] Result:(?:\s|$)/.exec(text) : null;
  if (!name || !end) return null;
  return { name: name.startsWith('subagent') ? 'use_subagents' : name, rest: text.slice(end.index + end[0].length) };
}

export interface Result {
  id: string | null;
  /** The tool that its heading names. */
  name: string | null;
  parts: Part[];
  isError: boolean;
}

export function readResult({ id, name, parts, isError }: Result, context: Context): EventBody[] {
  const call = closeCall(id, context);
  const tool = call?.name ?? name ?? '';
  const output = textOf(parts).trimStart();
  const result = toolResult(id, isError ? false : isOk(output, call), parts);
  const bodies: EventBody[] = [
    result,
    ...settleEdits(id, call?.edits ?? [], result, context.cwd),
    ...hereDocumentEdits(call, result),
  ];
  if (call?.mayCommit) for (const commit of reportedCommits(id, output)) bodies.push(commit);
  if (tool === 'condense' && output.startsWith('The user has accepted')) {
    context.state.isSummarized = true;
    bodies.push({ kind: 'compaction', summary: null });
  }

  const question = call?.questions?.[0];
  for (const part of parts) {
    const words = part.type === 'text' ? wordsIn(part.text, CONVERSATIONAL.test(tool)) : null;
    if (!words) continue;
    if (words.role === 'refusal') result.user_feedback = words.text;
    else if (question) bodies.push(userChoice(question.text, question.options, [words.text]));
    else bodies.push(typedTurn(words, [part], context.state));
  }
  return bodies;
}
