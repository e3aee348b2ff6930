// Which later decision has overturned which. One that is overturned in its turn brings no earlier one back.
import type { Session } from '@memscribe/store';
import type { StoredDecision } from '@memscribe/store/query/decisions';
import { sessionKey } from '@memscribe/store/query/sessions';
import { isAnswer, type Options, optionsOf } from './options.ts';
import { newestFirst, timeOf } from './quote.ts';

export interface Supersession {
  /** What the later decision does to the option. `chosen-later` ends a decision that only turned something down. */
  rule_id: 'rejected-later' | 'banned-later' | 'chosen-later';
  /** In the earlier one's words. */
  option: string;
  by: StoredDecision;
}

type Stance = {
  decision: StoredDecision;
  order: number;
  time: number | null;
  project: string;
  chosen: Options;
  rejected: Options;
};

/** `decisions` are in each session's order. A dismissed one is not among them, and a retracted one has no say. */
export function findSupersessions(decisions: readonly StoredDecision[]): Map<StoredDecision, Supersession> {
  const projectOf = projectNamer(decisions.map(({ session }) => session));
  const orders = new Map(decisions.map((decision, order) => [decision, order]));
  const stances = newestFirst(decisions.filter(({ retraction }) => !retraction))
    .reverse()
    .map((decision): Stance => {
      const [chosen, rejected] = [optionsOf(decision.node, true), optionsOf(decision.node, false)];
      const order = orders.get(decision) as number;
      return { decision, order, time: timeOf(decision), project: projectOf(decision.session), chosen, rejected };
    });
  const [choosing, rejecting] = [byOption(stances, 'chosen'), byOption(stances, 'rejected')];

  const found = new Map<StoredDecision, Supersession>();
  for (const earlier of stances) {
    const { is_ban, considered_options } = earlier.decision.node;
    const onlyRejects = is_ban || (!isAnswer(earlier.decision.node) && considered_options.every((o) => !o.chosen));
    for (const [name, option] of onlyRejects ? earlier.rejected : earlier.chosen) {
      const opponents = (onlyRejects ? choosing : rejecting).get(`${earlier.project}\n${name}`);
      const by = opponents?.find((later) => isLater(later, earlier) && isOnOneQuestion(later, earlier))?.decision;
      if (!by) continue;
      const rule_id = onlyRejects ? 'chosen-later' : by.node.is_ban ? 'banned-later' : 'rejected-later';
      found.set(earlier.decision, { rule_id, option, by });
      break;
    }
  }
  return found;
}

function byOption(stances: readonly Stance[], side: 'chosen' | 'rejected'): Map<string, Stance[]> {
  const index = new Map<string, Stance[]>();
  for (const stance of stances)
    for (const name of stance[side].keys()) {
      const others = index.get(`${stance.project}\n${name}`) ?? [];
      index.set(`${stance.project}\n${name}`, others);
      others.push(stance);
    }
  return index;
}

/** The sentences of one prompt hold together. Between sessions only their times can tell. */
function isLater(later: Stance, earlier: Stance): boolean {
  if (later.decision.session === earlier.decision.session)
    return later.order > earlier.order && later.decision.node.event_id !== earlier.decision.node.event_id;
  return later.time !== null && earlier.time !== null && later.time > earlier.time;
}

/** Two menus that merely share an option may be about anything. */
function isOnOneQuestion(later: Stance, earlier: Stance): boolean {
  if (!isAnswer(later.decision.node) || !isAnswer(earlier.decision.node)) return true;
  return [...later.chosen.keys()].some((name) => earlier.rejected.has(name));
}

/** A repository is named by its folder until it has a remote. A session without a folder stands alone. */
function projectNamer(sessions: readonly Session[]): (session: Session) => string {
  const named = sessions.filter(({ project, repository }) => project !== repository);
  const remotes = new Map(named.map(({ repository, project }) => [repository, project]));
  return (session) => remotes.get(session.project) ?? session.project ?? sessionKey(session);
}
