import { z } from 'zod';
import type { Json } from '../json.ts';
import { RFC_3339 } from '../timestamp.ts';

const count = z.int().nonnegative();
const maybeText = z.string().nullable();
const json = z.unknown() as z.ZodType<Json>;

export const timestampSchema = z.string().regex(RFC_3339).nullable().describe('RFC 3339, as the log has it.');

export const projectSchema = z
  .strictObject({ cwd: maybeText, git_branch: maybeText, git_sha: maybeText, git_remote: maybeText })
  .meta({ id: 'Project', description: 'Where the session ran, as far as the log has said.' });

export const provenanceSchema = z
  .strictObject({
    stream: z.string().describe('Tells one log of a session from another.'),
    record: count.describe('Counts non-blank records from 0.'),
    line: z.int().positive().nullable(),
    byte_offset: count.nullable(),
  })
  .meta({ id: 'Provenance' });

export const partSchema = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('text'), text: z.string() }),
    z.strictObject({ type: z.literal('thinking'), text: z.string() }),
    z.strictObject({ type: z.literal('image'), media_type: maybeText, bytes: count.nullable() }),
    z.strictObject({ type: z.literal('other'), value: json }),
  ])
  .meta({ id: 'Part' });

export const optionSchema = z.strictObject({ text: z.string(), chosen: z.boolean() }).meta({ id: 'Option' });

export const diffSchema = z
  .strictObject({
    unified: maybeText.describe('Hunks without file headers. A bare `@@` opens one whose line numbers are unknown.'),
    added_lines: count.nullable(),
    removed_lines: count.nullable(),
  })
  .meta({ id: 'Diff' });

/** What a `file_edit` event and an `episode` node both say of a file. */
export const fileChangeSchema = z.strictObject({
  path: z.string(),
  old_path: maybeText.describe('Set for a rename.'),
  op: z.enum(['create', 'modify', 'delete', 'rename']).nullable(),
  diff: diffSchema,
});

export const continuesSchema = z
  .strictObject({
    session_id: z.string(),
    event_id: maybeText.describe('The last event taken over.'),
    log_id: maybeText.describe("The tool's own id of the log that is continued."),
    ordinal: count.nullable().describe("The first of that log's ordinals that is not taken over."),
  })
  .meta({ id: 'Continues' });

export const envelopeSchema = z.strictObject({
  schema_version: z.literal(1),
  source: z.string(),
  variant: z.string(),
  session_id: z.string(),
  seq: count,
  event_id: z.string(),
  parent_id: maybeText,
  timestamp: timestampSchema,
  project: projectSchema,
  provenance: provenanceSchema,
  raw: z.string().optional().describe("The record's text, on its first event."),
});

function event<Kind extends string, Fields extends z.ZodRawShape>(kind: Kind, fields: Fields) {
  return z.strictObject({ ...envelopeSchema.shape, kind: z.literal(kind), ...fields });
}

export const captureEventSchema = z
  .discriminatedUnion('kind', [
    event('session_start', {
      tool_version: maybeText,
      parent_session_id: maybeText,
      parent_call_id: maybeText,
      continues: continuesSchema.nullable(),
    }),
    event('session_end', { reason: maybeText }),
    event('user_turn', {
      origin: z.enum(['human', 'command', 'agent', 'injected']),
      command: z.enum(['slash', 'local', 'shell', 'menu']).nullable().describe('Set where `origin` is `command`.'),
      mid_turn: z.boolean().describe('It arrived while the agent was working on an earlier prompt.'),
      text: z.string(),
      parts: z.array(partSchema),
    }),
    event('user_choice', { question: z.string(), options: z.array(optionSchema), answer: z.string() }),
    event('assistant_turn', { text: z.string(), thinking: maybeText, model: maybeText, parts: z.array(partSchema) }),
    event('tool_call', { call_id: maybeText, name: z.string(), args: json }),
    event('tool_result', {
      call_id: maybeText,
      ok: z.boolean().nullable().describe('Null while the call is still running.'),
      output: z.string(),
      parts: z.array(partSchema).describe('What the result holds besides text.'),
      user_feedback: maybeText,
    }),
    event('file_edit', {
      call_id: maybeText,
      status: z.enum(['applied', 'failed', 'unconfirmed']),
      ...fileChangeSchema.shape,
    }),
    event('commit', { call_id: maybeText, sha: z.string(), branch: maybeText }),
    event('usage', {
      response_id: maybeText,
      model: maybeText,
      input_tokens: count,
      cache_read_tokens: count,
      cache_write_tokens: count,
      output_tokens: count,
    }),
    event('compaction', { summary: maybeText }),
    event('rewind', { to_event_id: maybeText }),
    event('metadata', { type: z.string() }),
    event('unknown', { reason: z.string() }),
  ])
  .meta({ id: 'CaptureEvent' });
