import { type Engine, storeError } from './engine.ts';

export async function connectPostgres(_url: string): Promise<Engine> {
  throw storeError('on PostgreSQL', 'cannot be opened by this build');
}
