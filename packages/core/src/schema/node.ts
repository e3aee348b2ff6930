import { z } from 'zod';
import { fileChangeSchema, optionSchema, timestampSchema } from './event.ts';

export const factStatusSchema = z
  .enum(['observed', 'deterministically_derived', 'statistically_ranked', 'llm_hypothesis'])
  .meta({ id: 'FactStatus', description: 'How a node was made. Capture gives only the first two.' });

export const markerSchema = z
  .strictObject({
    rule_id: z.string(),
    category: z.string(),
    matched_text: z.string(),
    offset: z.int().nonnegative().describe("In UTF-16 units of the node's text."),
  })
  .meta({ id: 'Marker' });

function node<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.strictObject({
    node: z.literal(type),
    id: z.string(),
    source: z.string(),
    session_id: z.string(),
    fact_status: factStatusSchema,
    timestamp: timestampSchema,
    ...fields,
  });
}

export const preparedNodeSchema = z
  .discriminatedUnion('node', [
    node('conversation', { event_id: z.string(), text: z.string(), markers: z.array(markerSchema) }),
    node('decision', {
      event_id: z.string(),
      rule_id: z.string(),
      epitome: z.string(),
      considered_options: z.array(optionSchema),
      is_ban: z.boolean(),
    }),
    node('episode', { event_id: z.string(), prompt_event_id: z.string().nullable(), ...fileChangeSchema.shape }),
    node('binding', { from: z.string(), to: z.string(), relation: z.literal('produced'), rule_id: z.string() }),
    node('retraction', { event_id: z.string(), target: z.string(), reason: z.enum(['rewind', 'vanish']) }),
  ])
  .meta({ id: 'PreparedNode' });
