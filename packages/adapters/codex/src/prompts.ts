import { asArray, asString, commandTurn, imagePart, imageUrlPart, textOf, userTurn } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject, Part } from '@memscribe/core';
import { contentParts } from './parts.ts';
import { ASYNC_REPLY, readAsyncAnswers } from './questions.ts';
import type { Context } from './state.ts';

const IDE_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const IDE_REQUEST = /^## My request(?: for Codex)?:/m;
/** How the clients hand an approved plan back to the model. */
const APPROVED_PLAN = /^(?:A previous agent produced the plan below|PLEASE IMPLEMENT THIS PLAN:)/;
/** What the menu sends when a person approves a plan. */
const PLAN_APPROVAL = 'Implement the plan.';

/** Reads a `user_message` event, a `UserMessage` item or a bare user message. */
export function readPrompt(item: JsonObject, { state: { thread }, eventId, calls }: Context): EventBody[] {
  const parts = promptParts(item);
  const text = withoutIdeContext(textOf(parts));
  const isMenuChoice = text.startsWith(ASYNC_REPLY) || (thread.isPlanProposed && text === PLAN_APPROVAL);
  const isByAgent = thread.isMachineDriven || thread.isReviewing || APPROVED_PLAN.test(text);
  const turn = isMenuChoice ? commandTurn('menu', parts, text) : userTurn(isByAgent ? 'agent' : 'human', parts, text);
  turn.mid_turn = thread.turnId !== null && thread.promptsInTurn > 0;
  thread.promptsInTurn++;
  thread.prompts.push(eventId);
  thread.isPlanProposed = false;
  return [turn, ...readAsyncAnswers(text, calls)];
}

function promptParts(item: JsonObject): Part[] {
  return [
    ...contentParts(item.message ?? item.content),
    ...asArray(item.images).map((url) => imageUrlPart(asString(url))),
    ...asArray(item.local_images).map(() => imagePart(null, null)),
  ];
}

function withoutIdeContext(text: string): string {
  const request = IDE_CONTEXT.test(text) ? IDE_REQUEST.exec(text) : null;
  return request ? text.slice(request.index + request[0].length).trim() : text;
}
