// One decision as a MADR 4 file. What comes from a transcript stands only in code spans, and never begins a line.
import type { ListedDecision } from '../../decisions/index.ts';
import { codeSpan } from '../../markdown/index.ts';

const LONGEST_TITLE = 100;
const LONGEST_SLUG = 50;

/** `numberOf` gives the four digits of a decision's file, where it has one. */
export function recordOf(decision: ListedDecision, numberOf: (id: string) => string | undefined): string {
  const { id, epitome, considered_options, is_ban, rule_id, source, session_id, event_id, timestamp } = decision;
  const day = dayOf(timestamp);
  const chosen = considered_options.filter((option) => option.chosen).map(({ text }) => codeSpan(text));
  // "Never skip ESLint" does not turn ESLint down, so a ban is chosen in its own words.
  if (chosen.length === 0) chosen.push(codeSpan(epitome));
  const others = considered_options
    .filter((option) => !option.chosen)
    .map(({ text }) => `${codeSpan(text)} (${is_ban ? 'named in the ban' : 'not chosen'})`);
  const { status, fate, changedOn } = fateOf(decision, numberOf);
  const date = changedOn ?? day;
  const how = rule_id === 'user-choice' ? "The answer to an agent's question" : 'Said to an agent';
  return `---
status: ${status}${date ? `\ndate: ${date}` : ''}
---

# ${codeSpan(titleOf(epitome))}

## Context and Problem Statement

${how}${day ? ` on ${day}` : ''}: ${codeSpan(epitome)}

## Considered Options

${[...chosen, ...others].map((option) => `* ${option}\n`).join('')}
## Decision Outcome

Chosen option: ${chosen.map((option) => `"${option}"`).join(' and ')}, because it was asked for. No reason was recorded beyond the quoted words.

## More Information

${fate ? `${fate}\n\n` : ''}* Decision: ${codeSpan(id)}
* Tool: ${codeSpan(source)}
* Session: ${codeSpan(session_id)}
* Event: ${codeSpan(event_id)}
* Found by the rule: ${codeSpan(rule_id)}
`;
}

interface Fate {
  status: string;
  fate?: string;
  changedOn?: string | undefined;
}

function fateOf({ outcome }: ListedDecision, numberOf: (id: string) => string | undefined): Fate {
  if (outcome.status === 'retracted') {
    const fate = outcome.rule_id === 'rewind' ? 'A rewind took it back.' : "It has vanished from the session's log.";
    return { status: 'rejected', fate, changedOn: dayOf(outcome.timestamp) };
  }
  if (outcome.status !== 'superseded') return { status: 'accepted' };
  const number = numberOf(outcome.by.id);
  return {
    status: number === undefined ? 'superseded' : `superseded by ADR-${number}`,
    fate: `A later decision overturned it: ${codeSpan(outcome.by.epitome)}`,
    changedOn: dayOf(outcome.by.timestamp),
  };
}

/** A record that we wrote, once its decision is dismissed. */
export const asDismissed = (record: string): string => record.replace(/^status: .*/m, 'status: deprecated');

/** In UTC, so that everyone's export agrees. */
const dayOf = (timestamp: string | null): string | undefined => new Date(timestamp ?? '').toJSON()?.slice(0, 10);

function titleOf(epitome: string): string {
  const characters = [...epitome];
  return characters.length > LONGEST_TITLE ? `${characters.slice(0, LONGEST_TITLE - 1).join('')}…` : epitome;
}

/** Small letters, digits and dashes, whatever the transcript says. */
export function slugOf({ epitome }: ListedDecision): string {
  const plain = epitome
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '');
  const words = (plain.match(/[a-z0-9]+/g) ?? ['decision']).join('-');
  const end = words.length > LONGEST_SLUG ? words.lastIndexOf('-', LONGEST_SLUG) : words.length;
  return words.slice(0, end < 0 ? LONGEST_SLUG : end);
}
