import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  hereDocumentChanges,
  mayCommit,
  type ShellCall,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, OpenCall, Question } from '@memscribe/core';
import { editsOf } from './edits.ts';
import type { Context } from './state.ts';

export interface Call {
  id: string | null;
  name: string;
  args: Json;
}

export const isCall = (block: Json): boolean => asObject(block).type === 'tool_use';
export const isResult = (block: Json): boolean => asObject(block).type === 'tool_result';

export function blocksOf({ content }: JsonObject): readonly Json[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content);
}

export function nativeCall(block: Json): Call {
  const { id, name, input = null } = asObject(block);
  return { id: asName(id), name: asString(name) ?? '', args: input };
}

/** Gives the call's event, and keeps what its result will need. */
export function openCall({ id, name, args }: Call, context: Context): EventBody<'tool_call'> {
  const call: ShellCall = { name, edits: editsOf(name, args, context) };
  if (name === 'execute_command' || name === 'run_commands') {
    call.mayCommit = mayCommit(JSON.stringify(args));
    const commands = [asObject(args), ...asArray(asObject(args).commands).map((command) => ({ command }))];
    call.written = commands.flatMap((each) => hereDocumentChanges(each, context.cwd));
  }
  if (name === 'ask_followup_question' || name === 'ask_question') call.questions = [questionOf(asObject(args))];
  if (id !== null) context.calls.set(id, call);
  return { kind: 'tool_call', call_id: id, name, args };
}

export function closeCall(id: string | null, { calls }: Context): OpenCall | undefined {
  const call = calls.get(id ?? '');
  calls.delete(id ?? '');
  return call;
}

function questionOf({ question, options, follow_up, suggest }: JsonObject): Question {
  const offered = asEmbeddedJson(options ?? follow_up ?? suggest);
  // Roo's XML has them as `<suggest>` elements.
  const list = typeof offered === 'string' ? offered.split('</suggest>').slice(0, -1).map(afterTag) : asArray(offered);
  const label = (option: Json): Json | undefined =>
    asString(option) ?? asObject(option).text ?? asObject(option).answer;
  return { id: null, text: asString(question) ?? '', options: list.flatMap((option) => asString(label(option)) ?? []) };
}

const afterTag = (element: string): string => element.slice(element.indexOf('>') + 1).trim();
