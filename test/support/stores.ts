import { join } from 'node:path';
import { newSchema } from './postgres.ts';
import { scratch } from './scratch.ts';

/** The engines that a suite runs on. */
export const ENGINES = process.env.TEST_POSTGRES_URL ? ['sqlite', 'postgres'] : ['sqlite'];

/** Where an empty store of that engine can be made. */
export async function newLocation(engine) {
  return engine === 'postgres' ? newSchema() : join(scratch(), 'store.db');
}
