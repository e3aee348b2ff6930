import { join } from 'node:path';
import { scratch } from './scratch.ts';

/** The engines that a suite runs on. */
export const ENGINES = ['sqlite'];

/** Where an empty store of that engine can be made. */
export async function newLocation(_engine) {
  return join(scratch(), 'store.db');
}
