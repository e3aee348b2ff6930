// `request_user_input` gets its answers as the call's output; `request_user_input_async` gets them in a later message.
import { asArray, asCount, asEmbeddedJson, asObject, asString, userChoice } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject, OpenCall, Question } from '@memscribe/core';

export const ASYNC_REPLY = '<send_user_message_question_reply>';

export function questionsOf(args: JsonObject): Question[] {
  return asArray(args.questions)
    .map(asObject)
    .map(({ id, question, title, options }) => ({
      id: asString(id),
      text: asString(question ?? title) ?? '',
      options: asArray(options).flatMap((option) => asString(option) ?? asString(asObject(option).label) ?? []),
    }));
}

export function readAnswers(questions: readonly Question[], output: string): EventBody<'user_choice'>[] {
  const byQuestion = asObject(asObject(asEmbeddedJson(output)).answers);
  return questions.flatMap(({ id, text, options }) => {
    const answers = asArray(asObject(byQuestion[id ?? '']).answers).flatMap((answer) => asString(answer) ?? []);
    return answers.length > 0 ? [userChoice(text, options, answers)] : [];
  });
}

export function readAsyncAnswers(text: string, calls: ReadonlyMap<string, OpenCall>): EventBody<'user_choice'>[] {
  if (!text.startsWith(ASYNC_REPLY)) return [];
  const replies = asArray(asEmbeddedJson(text.slice(ASYNC_REPLY.length, text.lastIndexOf('</'))));
  return replies.map(asObject).flatMap(({ question, answer, questionItemId }) => {
    if (typeof question !== 'string' || typeof answer !== 'string') return [];
    // ["request_user_input_async", "call_1", 0]
    const [, callId, index] = asArray(asEmbeddedJson(questionItemId));
    const asked = calls.get(asString(callId) ?? '')?.questions?.[asCount(index) ?? 0];
    return [userChoice(question, asked?.options ?? [], [answer])];
  });
}
