import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  assistantTurn,
  bookkeeping,
  CODEX_APPROVED_PLAN,
  codexOutcome,
  codexPatchEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  metadata,
  parsePatch,
  reportedCommits,
  shellPatches,
  textOf,
  textPart,
  toolResult,
  unwrapCodexOutput,
  userTurn,
  withoutCodexIdeContext,
} from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { CODEX_EVENTS } from '../bookkeeping.ts';
import { countOf, flagOf, type Item } from '../item.ts';
import { callAndResult, loggedParts, usageOf, type Vocabulary, withoutPrefix } from './vocabulary.ts';

/** Codex asks for a title in a conversation of its own, and only the words tell that prompt from a person's. */
const TITLE_REQUEST = /^Generate a concise, single-line task title/;
const SHELL_TOOLS = ['shell', 'shell_command', 'exec_command', 'local_shell'];

export const codex: Vocabulary = {
  variant: 'otel/codex',
  place: ({ attributes, unit }) => ({
    session: asName(attributes['conversation.id'] ?? attributes.thread_id),
    version: asName(attributes['app.version'] ?? asObject(unit.resource)['service.version']),
  }),
  read,
};

function read({ signal, name, attributes }: Item): EventBody[] {
  // Its spans trace its own functions.
  if (signal === 'span') return [metadata('span')];
  const type = withoutPrefix(name, 'codex.');
  if (type === 'user_prompt') return [readPrompt(attributes)];
  if (type === 'agent_response') return [assistantTurn(loggedParts(attributes.response), asName(attributes.model))];
  if (type === 'tool_result') return readCall(attributes);
  const usage = type === 'sse_event' && attributes['event.kind'] === 'response.completed' ? readUsage(attributes) : [];
  return usage.length > 0 ? usage : [bookkeeping(type, CODEX_EVENTS)];
}

function readPrompt({ prompt }: JsonObject): EventBody {
  const parts = loggedParts(prompt);
  const text = withoutCodexIdeContext(textOf(parts));
  if (TITLE_REQUEST.test(text)) return userTurn('injected', parts);
  return userTurn(CODEX_APPROVED_PLAN.test(text) ? 'agent' : 'human', parts, text);
}

function readUsage(attributes: JsonObject): EventBody[] {
  return usageOf(null, asName(attributes.model), {
    input: countOf(attributes.input_token_count),
    cacheRead: countOf(attributes.cached_token_count),
    cacheWrite: countOf(attributes.cache_write_token_count),
    output: countOf(attributes.output_token_count),
  });
}

/** A script of code mode is a call, and so is each tool that it ran. Only those have edits. */
function readCall(attributes: JsonObject): EventBody[] {
  const name = asString(attributes.tool_name) ?? '';
  const args = asEmbeddedJson(attributes.arguments);
  const logged = asString(attributes.output) ?? '';
  const wrapped = unwrapCodexOutput(logged);
  const text = wrapped?.text ?? logged;
  // `success` is true of a command that ran, whatever its exit code.
  const ok = flagOf(attributes.success) !== false && (wrapped ?? codexOutcome(text)).ok;
  const result = toolResult(asName(attributes.call_id), ok, [textPart(text)]);

  const fields = asObject(args);
  const words = SHELL_TOOLS.includes(name) ? (fields.cmd ?? fields.command) : null;
  const command =
    asString(words) ??
    asArray(words)
      .flatMap((word) => asString(word) ?? [])
      .join(' ');
  const edits =
    name === 'apply_patch'
      ? parsePatch(asString(args) ?? asString(fields.input) ?? '', null)
      : shellPatches(command, asName(fields.workdir));
  return [
    ...callAndResult(name, args, result),
    ...codexPatchEdits(edits, result),
    ...(words ? hereDocumentEdits({ written: hereDocumentChanges(fields, null) }, result) : []),
    ...(mayCommit(command) ? reportedCommits(result.call_id, text) : []),
  ];
}
