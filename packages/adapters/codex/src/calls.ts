import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  hereDocumentChanges,
  mayCommit,
  parsePatch,
  resolvePath,
  type ShellCall,
  scriptPatches,
  shellPatches,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, OpenCall } from '@memscribe/core';
import { questionsOf } from './questions.ts';
import type { Context } from './state.ts';

/** The tool of code mode. Its input is JavaScript that calls the other tools. */
export const SCRIPT_TOOL = 'exec';

/** Each patch is looked for in the running scripts, and a log that lost its outputs leaves any number of them open. */
const MOST_RUNNING_SCRIPTS = 64;

/** Where an unfinished command waits among the open calls, until `write_stdin` asks for more of its output. */
export const processKey = (processId: string): string => `process ${processId}`;

export function readCall(item: JsonObject, { calls, cwd, state }: Context): EventBody<'tool_call'> {
  const callId = asName(item.call_id);
  const name = toolName(item);
  const args = item.type === 'custom_tool_call' ? (item.input ?? null) : asEmbeddedJson(item.arguments ?? item.action);
  const open = name === 'write_stdin' ? takeProcess(asObject(args), calls) : openCall(name, args, cwd);
  if (callId !== null && open) calls.set(callId, open);
  if (callId !== null && name === SCRIPT_TOOL && open?.edits?.length) {
    const scripts = state.thread.patchingScripts;
    if (scripts.push(callId) > MOST_RUNNING_SCRIPTS) scripts.shift();
  }
  return { kind: 'tool_call', call_id: callId, name, args };
}

/** A call that the API runs itself. It has no output record. */
export function readHostedCall(item: JsonObject): EventBody<'tool_call'> {
  return { kind: 'tool_call', call_id: asName(item.id), name: toolName(item), args: item.action ?? null };
}

/** A command is a string or, in the older shell tools, the words of one. */
export function commandText(command: Json | undefined): string {
  return (
    asString(command) ??
    asArray(command)
      .flatMap((word) => asString(word) ?? [])
      .join(' ')
  );
}

const toolName = (item: JsonObject): string => asString(item.name) ?? (asString(item.type) ?? '').replace(/_call$/, '');

function openCall(name: string, args: Json, cwd: string | null): ShellCall | null {
  const fields = asObject(args);
  switch (name) {
    case 'apply_patch':
      return { name, edits: parsePatch(asString(args) ?? asString(fields.input) ?? '', cwd) };
    case SCRIPT_TOOL:
      return { name, edits: scriptPatches(asString(args) ?? '', cwd) };
    case 'request_user_input':
    case 'request_user_input_async':
      return { name, questions: questionsOf(fields) };
    case 'shell':
    case 'shell_command':
    case 'exec_command':
    case 'local_shell': {
      const command = commandText(fields.cmd ?? fields.command);
      const workdir = asName(fields.workdir ?? fields.working_directory);
      const edits = shellPatches(command, workdir === null ? cwd : resolvePath(cwd, workdir));
      return { name, edits, written: hereDocumentChanges(fields, cwd), mayCommit: mayCommit(command) };
    }
    default:
      return null;
  }
}

function takeProcess({ session_id: processId }: JsonObject, calls: Map<string, OpenCall>): OpenCall | undefined {
  const key = processKey(typeof processId === 'number' ? String(processId) : (asString(processId) ?? ''));
  const process = calls.get(key);
  calls.delete(key);
  return process;
}
