// npx tsx scripts/keep-store.ts: writes the small store of the present format that test/store-format.test.ts opens.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { forget, openStore, sync } from '@memscribe/store';
import { FORMAT } from '../packages/store/src/engines/schema.ts';
import { FORGOTTEN, KEPT_STORES, outlineOf } from './store-outline.ts';

const home = mkdtempSync(join(tmpdir(), 'memscribe-kept-'));
const location = join(home, 'store.db');
const fixture = (name: string): string => readFileSync(join('fixtures', name), 'utf8');
const sessionOf = (log: string): string => /"sessionId":"([^"]+)"/.exec(log)?.[1] ?? '';

function put(folder: string, name: string, log: string): void {
  mkdirSync(join(home, folder), { recursive: true });
  writeFileSync(join(home, folder, `${name}.jsonl`), log);
}

const claude = (name: string, log: string): void => put('.claude/projects/shop', name, log);
const original = fixture('claude_code/2.1.358/interleaved_arcs.jsonl');
claude('original', original);
claude('forgotten', fixture(FORGOTTEN));
claude('parent', fixture('claude_code/1.0.69/subagent_thread.jsonl'));
put('.codex/sessions', 'rollout-fork', fixture('codex/0.120.0/fork.jsonl'));

const store = await openStore({ location, capturedBy: 'demo' });
await sync(store, { home, env: {} });
// The original loses its last turn, and the fork is made from what is left.
const lastPrompt = original.lastIndexOf('"role":"user","content":"');
const shortened = original.slice(0, original.lastIndexOf('\n', lastPrompt) + 1);
claude('original', shortened);
claude('fork', shortened.replaceAll(sessionOf(original), 'f0000000-0000-4000-8000-000000000000'));
await sync(store, { home, env: {} });
await forget(store, { sessions: [sessionOf(fixture(FORGOTTEN))] });

await store.engine.write(async (sql) => {
  for (const table of ['files', 'logs'])
    await sql.run(`UPDATE ${table} SET file = replace(file, ?, '/srv/demo')`, home);
});
await store.engine.scrub();
const outline = await outlineOf(store);
await store.engine.close();

const bytes = readFileSync(location);
rmSync(home, { recursive: true });
if (bytes.includes(home)) throw new Error('the store names the folder that it was made in');
mkdirSync(KEPT_STORES, { recursive: true });
writeFileSync(join(KEPT_STORES, `${FORMAT}.db.br`), brotliCompressSync(bytes));
writeFileSync(join(KEPT_STORES, `${FORMAT}.txt`), outline);
console.log(`Wrote ${FORMAT}.db.br and ${FORMAT}.txt in ${KEPT_STORES}. Read the second before you commit them.`);
