// What led to an edit, and whether it was taken back.
import { redactFields } from '@memscribe/capture/staged';
import type { NodeOf } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { NodeRow, TurnRow } from '../harvest/harvest.ts';
import type { Store } from '../open-store.ts';
import { keyOf } from '../records/digests.ts';
import { nodeJson } from '../records/node-bodies.ts';
import type { BareEdit } from './edits.ts';
import { shownText } from './shown.ts';
import { Lineage } from './subagents.ts';

export interface Cause {
  /** The prompt of its turn: for a subagent, its task. */
  prompt: string | null;
  /** For a subagent, the prompt of the topmost session that it worked for. */
  parent_prompt: string | null;
  /** Those of its parents' turns too. */
  decision_ids: string[];
  decisions: NodeOf<'decision'>[];
  retracted: NodeOf<'retraction'>['reason'] | null;
}

type Turn = Pick<TurnRow, 'record' | 'event_id' | 'prompt_event_id' | 'decision_ids' | 'text'> & { log: number };
interface Story {
  turns: Turn[];
  decisions: Map<string, NodeOf<'decision'>>;
  /** By the id of the episode. */
  bindings: Map<string, string[]>;
  retractions: Map<string, Cause['retracted']>;
}

export async function causesOf(sql: Sql, store: Store, edits: readonly BareEdit[]): Promise<(BareEdit & Cause)[]> {
  const lineage = new Lineage(sql);
  const stories = new Map<string, Story>();
  const storyOf = async (source: string, session: string): Promise<Story> => {
    const key = `${source} ${session}`;
    if (!stories.has(key)) stories.set(key, await readStory(sql, store, source, session));
    return stories.get(key) as Story;
  };
  const promptIn = ({ turns }: Story, id: string | null): string | null =>
    shownText(store, turns.find((turn) => id !== null && turn.event_id === keyOf(id))?.text ?? null);

  const caused: (BareEdit & Cause)[] = [];
  for (const edit of edits) {
    const story = await storyOf(edit.source, edit.session_id);
    const turn =
      edit.status === 'applied'
        ? null
        : story.turns.findLast(({ log, record }) => log === edit.log && record <= edit.record);
    const prompt_event_id = turn?.prompt_event_id ?? edit.prompt_event_id;
    const decision_ids = turn?.decision_ids.split(' ').filter(Boolean) ?? [...(story.bindings.get(edit.id) ?? [])];
    const told = [story];
    let parent_prompt: string | null = null;
    for (const arc of edit.parent_session_id
      ? await lineage.above(edit.source, edit.session_id, prompt_event_id)
      : []) {
      const parent = await storyOf(edit.source, arc.session_id);
      told.push(parent);
      decision_ids.push(...arc.decision_ids);
      parent_prompt = promptIn(parent, arc.prompt_event_id);
    }
    const decisions = decision_ids.flatMap((id) => told.flatMap((each) => each.decisions.get(id) ?? []));
    const retracted = story.retractions.get(edit.id) ?? (edit.is_vanished ? 'vanish' : null);
    const prompt = promptIn(story, prompt_event_id);
    caused.push({ ...edit, prompt_event_id, prompt, parent_prompt, decision_ids, decisions, retracted });
  }
  return caused;
}

async function readStory(sql: Sql, store: Store, source: string, session: string): Promise<Story> {
  const from = (table: string): string => `FROM counted_sessions s JOIN ${table} e
    ON e.log = s.log AND e.session_id = s.session_id WHERE s.session_id = ? AND s.source = ?`;
  const turns = await sql.all<Turn>(
    `SELECT e.log, record, event_id, prompt_event_id, decision_ids, text ${from('turns')} AND e.path IS NULL ORDER BY position`,
    ...[session, source],
  );
  const rows = await sql.all<Pick<NodeRow, 'body'>>(
    `SELECT body ${from('nodes')} AND node IN ('decision', 'binding', 'retraction') ORDER BY position`,
    ...[session, source],
  );
  const story: Story = { turns, decisions: new Map(), bindings: new Map(), retractions: new Map() };
  const hasPatterns = Boolean(store.options.rules?.redact?.patterns?.length);
  for (const { body } of rows) {
    const node: NodeOf<'decision' | 'binding' | 'retraction'> = JSON.parse(nodeJson(body));
    if (node.node === 'retraction') story.retractions.set(node.target, node.reason);
    else if (node.node === 'binding') story.bindings.set(node.to, [...(story.bindings.get(node.to) ?? []), node.from]);
    else
      story.decisions.set(node.id, hasPatterns ? { ...redactFields(node, store.rules.redactor), id: node.id } : node);
  }
  return story;
}
