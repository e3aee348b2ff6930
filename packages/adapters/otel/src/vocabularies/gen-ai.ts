// The GenAI semantic conventions, with what Copilot adds to them.
import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  assistantTurn,
  bookkeeping,
  imagePart,
  metadata,
  otherPart,
  textPart,
  userTurn,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, Part } from '@memscribe/core';
import { GEN_AI_EVENTS, GEN_AI_OPERATIONS, INFERENCE_DETAILS } from '../bookkeeping.ts';
import { countOf, type Item } from '../item.ts';
import type { Context, OtelState } from '../state.ts';
import { hasFailed, readToolSpan } from './gen-ai-tools.ts';
import { loggedParts, type Placement, usageOf, type Vocabulary } from './vocabulary.ts';

const INFERENCES = ['chat', 'generate_content', 'text_completion'];
/** Calls and their results have spans of their own. */
const TOOL_PARTS = ['tool_call', 'tool_call_response'];

export const genAi: Vocabulary = { variant: 'otel/gen_ai', place, read };

function place({ attributes, unit }: Item, { sessionOfTrace, hintedSession }: OtelState): Placement {
  // In Copilot the conversation id of a model call is that of its request.
  const chat = asName(attributes['copilot_chat.chat_session_id']);
  const parent = asName(attributes['copilot_chat.parent_chat_session_id']);
  const named = chat ?? parent ?? asName(attributes['gen_ai.conversation.id']) ?? asName(attributes['session.id']);
  const trace = asName(unit.traceId);
  const session = named ?? hintedSession ?? sessionOfTrace.get(trace ?? '') ?? trace;
  return {
    session,
    parent: parent === session ? null : parent,
    version: asName(asObject(unit.resource)['service.version']),
    project: {
      git_branch: asName(attributes['github.copilot.git.branch'] ?? attributes['copilot_chat.repo.head_branch_name']),
      git_sha: asName(attributes['github.copilot.git.commit_sha'] ?? attributes['copilot_chat.repo.head_commit_hash']),
      git_remote: asName(attributes['github.copilot.git.repository'] ?? attributes['copilot_chat.repo.remote_url']),
    },
  };
}

function read(item: Item, { state, sessionId }: Context): EventBody[] {
  if (item.signal === 'log') return readEvent(item);
  const operation = asString(item.attributes['gen_ai.operation.name']) ?? '';
  const trace = asName(item.unit.traceId);
  if (trace !== null && isRoot(item)) state.sessionOfTrace.set(trace, sessionId);
  if (operation === 'invoke_agent') return [readInvocation(item)];
  if (operation === 'execute_tool') return readToolSpan(item);
  if (INFERENCES.includes(operation)) return readInference(item);
  return [bookkeeping(operation || `span ${item.name}`, GEN_AI_OPERATIONS)];
}

const isRoot = ({ unit }: Item): boolean => asName(unit.parentSpanId) === null;

function readEvent(item: Item): EventBody[] {
  const { name, unit, service } = item;
  // Within a span it repeats that span. Copilot's always has one, but does not always name it.
  const hasSpan = asName(unit.spanId) !== null || service === 'copilot-chat';
  if (name === INFERENCE_DETAILS && !hasSpan) return readInference(item);
  if (name === 'gen_ai.choice')
    return [assistantTurn(loggedParts(asObject(asObject(unit.body).message).content), null)];
  return [bookkeeping(name, GEN_AI_EVENTS)];
}

/** Its tokens and its reply are those of the model calls below it, so only the prompt is taken. */
function readInvocation(item: Item): EventBody {
  const { attributes } = item;
  const parts = promptParts(attributes) ?? loggedParts(attributes['copilot_chat.user_request']);
  if (parts.length === 0) return metadata('invoke_agent');
  const isSubagent = !isRoot(item) || asName(attributes['copilot_chat.parent_chat_session_id']) !== null;
  return userTurn(isSubagent ? 'agent' : 'human', parts);
}

function readInference(item: Item): EventBody[] {
  const { attributes } = item;
  const model = asName(attributes['gen_ai.response.model'] ?? attributes['gen_ai.request.model']);
  const responseId = asName(attributes['gen_ai.response.id']);
  // Copilot gives all responses of a turn the id of the request.
  const usage = usageOf(responseId === attributes['copilot_chat.server_request_id'] ? null : responseId, model, {
    input: countOf(attributes['gen_ai.usage.input_tokens'] ?? attributes['gen_ai.usage.prompt_tokens']),
    cacheRead: countOf(attributes['gen_ai.usage.cache_read.input_tokens']),
    cacheWrite: countOf(attributes['gen_ai.usage.cache_creation.input_tokens']),
    output: countOf(attributes['gen_ai.usage.output_tokens'] ?? attributes['gen_ai.usage.completion_tokens']),
  });
  const isAlone = isRoot(item) && attributes['copilot_chat.chat_session_id'] === undefined;
  // A title, a progress message or the merging of an edit.
  if (isAlone && attributes['gen_ai.agent.name'] !== undefined)
    return usage.length > 0 ? usage : [metadata('side_call')];

  // Below an agent the input is what the agent made of the prompt. A call that failed is sent again.
  const prompt = isAlone && !hasFailed(item) ? promptParts(attributes) : null;
  const reply = messageParts(asArray(asEmbeddedJson(attributes['gen_ai.output.messages']))[0]);
  const bodies = [
    ...(prompt ? [userTurn('human', prompt)] : []),
    ...(reply.length > 0 ? [assistantTurn(reply, model)] : []),
    ...usage,
  ];
  return bodies.length > 0 ? bodies : [metadata('chat')];
}

/** The input is the whole history, and only its last message is new. */
function promptParts(attributes: JsonObject): Part[] | null {
  const last = asObject(asArray(asEmbeddedJson(attributes['gen_ai.input.messages'])).at(-1));
  const parts = last.role === 'user' ? messageParts(last) : [];
  return parts.length > 0 ? parts : null;
}

function messageParts(message: Json | undefined): Part[] {
  return asArray(asObject(message).parts).flatMap((part): Part | Part[] => {
    const { type, content, modality, mime_type } = asObject(part);
    if (type === 'text' && typeof content === 'string') return textPart(content);
    if (type === 'reasoning' && typeof content === 'string') return { type: 'thinking', text: content };
    if (type === 'blob' && modality === 'image') return imagePart(asName(mime_type), asString(content));
    return TOOL_PARTS.includes(asString(type) ?? '') ? [] : otherPart(part);
  });
}
