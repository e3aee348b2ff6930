import { z } from 'zod';
import type { CaptureItem } from '../contract.ts';
import { captureEventSchema } from './event.ts';
import { factStatusSchema, preparedNodeSchema } from './node.ts';

export { captureEventSchema, factStatusSchema, preparedNodeSchema };

/** One line of output. */
export const captureItemSchema: z.ZodType<CaptureItem> = z
  .union([captureEventSchema, preparedNodeSchema])
  .meta({ title: 'Memscribe wire contract, schema_version 1' });

/** The text of `schema/v1.schema.json`. */
export function renderJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(captureItemSchema), null, 2)}\n`;
}
