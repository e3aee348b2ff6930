// The entries of `ui_messages.json`: the chat as the person saw it.
import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  assistantTurn,
  bookkeeping,
  imageUrlPart,
  metadata,
  resolvePath,
  textPart,
  UNKNOWN_DIFF,
  userChoice,
} from '@memscribe/adapter-kit';
import type { EventBody, FileChange, JsonObject, Part } from '@memscribe/core';
import { BOOKKEEPING } from '../bookkeeping.ts';
import { closeCall, openCall } from '../calls.ts';
import { blocksDiff, newFile } from '../edits.ts';
import type { Context } from '../state.ts';
import { readResult, splitHeading } from './results.ts';
import { entryData, METERED } from './side-entries.ts';
import { dropPending, typedTurn } from './turns.ts';
import { readMetered } from './usage.ts';

export function readEntry(kind: string, entry: JsonObject, context: Context): EventBody[] {
  const { state } = context;
  const text = asString(entry.text) ?? '';
  const data = entryData(entry);
  const reply = (part: Part): EventBody[] => [assistantTurn([part], asName(asObject(entry.modelInfo).modelId))];
  if (METERED.has(kind)) {
    const results = state.format === 'ui' && kind === 'api_req_started' ? resultsIn(data, context) : [];
    return [...readMetered(kind, entry, data, state), ...results];
  }
  if (entry.partial === true) return [metadata('partial')];
  // In Roo and in older Cline, the first prompt is a `text`.
  if (kind === 'task' || kind === 'user_feedback' || (kind === 'text' && !state.hasPrompt))
    return [readTyped(text, entry, context)];
  if (/^(?:completion_result|plan_mode_respon(?:d|se)|resume_(?:completed_)?task)$/.test(kind)) state.isIdle = true;

  switch (kind) {
    case 'text':
    case 'completion_result':
      return text ? reply(textPart(text)) : [metadata(kind)];
    case 'reasoning':
      return reply({ type: 'thinking', text });
    case 'plan_mode_respond':
    case 'plan_mode_response':
    case 'act_mode_respond':
      return reply(textPart(asString(data.response) ?? text));
    case 'followup':
      return [pendingCall('ask_followup_question', { question: text, ...data }, context)];
    case 'command':
      return [pendingCall('execute_command', { command: text.replace(/REQ_APP$/, '') }, context)];
    case 'tool':
      return [pendingCall(asName(data.tool) ?? kind, data, context)];
    case 'use_mcp_server':
    case 'use_subagents':
    case 'browser_action_launch':
      return [pendingCall(kind, { input: asEmbeddedJson(text) }, context)];
    case 'condense_context':
    case 'sliding_window_truncation':
      return [{ kind: 'compaction', summary: asString(asObject(entry.contextCondense).summary) }];
    default:
      return [bookkeeping(kind, BOOKKEEPING)];
  }
}

function readTyped(text: string, { images }: JsonObject, context: Context): EventBody {
  const { state, calls } = context;
  const question = calls.get(state.pending[0] ?? '')?.questions?.[0];
  if (question) {
    closeCall(state.pending.shift() ?? null, context);
    return userChoice(question.text, question.options, [text]);
  }
  const parts = [textPart(text), ...asArray(images).map((image) => imageUrlPart(asString(image)))];
  return typedTurn({ text, role: state.isIdle ? 'prompt' : 'remark' }, parts, state);
}

function pendingCall(name: string, args: JsonObject, context: Context): EventBody {
  const id = context.eventId;
  const event = openCall({ id, name, args }, context);
  const call = context.calls.get(id);
  if (call) call.edits = shownEdits(name, args, context.cwd);
  context.state.pending.unshift(id);
  return event;
}

function shownEdits(tool: string, { path, content, diff }: JsonObject, cwd: string | null): FileChange[] {
  if (typeof path !== 'string') return [];
  const place = { path: resolvePath(cwd, path), old_path: null };
  if (tool === 'newFileCreated') return [{ ...place, op: 'create', diff: newFile(content) }];
  if (tool === 'fileDeleted') return [{ ...place, op: 'delete', diff: { ...UNKNOWN_DIFF, added_lines: 0 } }];
  if (!['editedExistingFile', 'appliedDiff', 'insertContent', 'searchAndReplace'].includes(tool)) return [];
  return [{ ...place, op: 'modify', diff: blocksDiff(asString(diff ?? content) ?? '') }];
}

/** A request repeats the message that it sends. Its results are matched to the calls only if there is one for each. */
function resultsIn({ request }: JsonObject, context: Context): EventBody[] {
  const { state } = context;
  state.isIdle = false;
  const text = asString(request) ?? '';
  const end = text.lastIndexOf('\n\n<environment_details>');
  const blocks = text.slice(0, end < 0 ? undefined : end).split(/\n\n(?=\[\w{1,60}(?: for |\] Result:))/);
  const outputs = blocks.flatMap((block) => splitHeading(block)?.rest.trim() ?? []);
  if (outputs.length !== state.pending.length) return dropPending(context);
  const events = outputs.flatMap((output) =>
    readResult({ id: state.pending.pop() ?? null, name: null, parts: [textPart(output)], isError: false }, context),
  );
  // What the person typed has an entry of its own.
  for (const event of events) if (event.kind === 'tool_result') event.user_feedback = null;
  return events.filter((event) => event.kind !== 'user_turn');
}
