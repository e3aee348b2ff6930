// The format of a store. docs/store.md describes it. A released migration is never changed: add another.
import { type Dialect, type Engine, storeError } from './engine.ts';

const OWN_WORDS = {
  sqlite: {
    key: 'INTEGER PRIMARY KEY',
    bytes: 'BLOB',
    compact: 'WITHOUT ROWID',
    search: `CREATE VIRTUAL TABLE search USING fts5(
        text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2');
      INSERT INTO search (search, rank) VALUES ('automerge', 16), ('crisismerge', 64), ('hashsize', 8388608)`,
  },
  postgres: {
    key: 'BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY',
    bytes: 'BYTEA',
    compact: '',
    search: `CREATE TABLE search (rowid BIGINT PRIMARY KEY, words TSVECTOR NOT NULL);
      CREATE INDEX search_words ON search USING GIN (words)`,
  },
} as const;

type Migration = (words: (typeof OWN_WORDS)[Dialect]) => string;

const MIGRATIONS: readonly Migration[] = [
  ({ key, bytes, compact, search }) => `
    CREATE TABLE logs (
      id ${key}, source TEXT NOT NULL, stream TEXT NOT NULL, session_id TEXT NOT NULL, hints TEXT NOT NULL,
      captured_by TEXT NOT NULL, file TEXT, digest TEXT, began_at BIGINT, born_at BIGINT NOT NULL,
      is_open INTEGER NOT NULL, next_record BIGINT NOT NULL, vanished BIGINT NOT NULL, relations TEXT NOT NULL,
      derived_by INTEGER NOT NULL, is_stale INTEGER NOT NULL, revision BIGINT NOT NULL);
    CREATE INDEX logs_by_session ON logs (session_id);
    CREATE INDEX logs_by_file ON logs (file);
    CREATE INDEX logs_by_age ON logs (derived_by);
    CREATE INDEX stale_logs ON logs (id) WHERE is_stale = 1;
    CREATE TABLE batches (
      id ${key}, log BIGINT NOT NULL, lowest BIGINT NOT NULL, highest BIGINT NOT NULL, size BIGINT NOT NULL,
      data ${bytes} NOT NULL);
    CREATE INDEX batches_by_log ON batches (log, id, lowest, highest, size);

    CREATE TABLE files (
      machine TEXT NOT NULL, file TEXT NOT NULL, signature TEXT NOT NULL, companions TEXT, policy TEXT,
      PRIMARY KEY (machine, file)) ${compact};
    CREATE TABLE cursors (log BIGINT PRIMARY KEY, seam TEXT NOT NULL, state ${bytes} NOT NULL);
    CREATE TABLE cold_keys (log BIGINT NOT NULL, print BIGINT NOT NULL, PRIMARY KEY (log, print)) ${compact};
    CREATE TABLE anchors (print BIGINT NOT NULL, log BIGINT NOT NULL, PRIMARY KEY (print, log)) ${compact};
    CREATE INDEX anchors_by_log ON anchors (log);

    CREATE TABLE sessions (
      log BIGINT NOT NULL, session_id TEXT NOT NULL, source TEXT NOT NULL, variant TEXT NOT NULL, tool_version TEXT,
      parent_session_id TEXT, continues TEXT, has_copies INTEGER NOT NULL, stand_in_rank INTEGER NOT NULL,
      cwd TEXT, branch TEXT, worktree TEXT, repository TEXT, project TEXT,
      title TEXT, title_rank INTEGER NOT NULL, started_at BIGINT, ended_at BIGINT,
      records BIGINT NOT NULL, unknown_records BIGINT NOT NULL, turns BIGINT NOT NULL,
      PRIMARY KEY (log, session_id));
    CREATE INDEX sessions_by_id ON sessions (session_id);
    CREATE INDEX sessions_by_repository ON sessions (repository, project);
    CREATE VIEW counted_sessions AS SELECT * FROM sessions s WHERE stand_in_rank = 0 OR NOT EXISTS (
      SELECT 1 FROM sessions o WHERE o.stand_in_rank < s.stand_in_rank AND o.session_id IN (s.session_id, s.parent_session_id)
        AND (o.session_id = s.session_id OR o.source <> s.source));
    CREATE INDEX subagents ON sessions (parent_session_id) WHERE parent_session_id IS NOT NULL;
    CREATE TABLE nodes (
      position ${key}, log BIGINT NOT NULL, record BIGINT NOT NULL, session_id TEXT NOT NULL, event_id TEXT NOT NULL,
      id TEXT NOT NULL, node TEXT NOT NULL, target TEXT, file_name TEXT, path TEXT, body ${bytes} NOT NULL);
    CREATE INDEX nodes_by_log ON nodes (log, node);
    CREATE INDEX episodes_by_file ON nodes (file_name) WHERE file_name IS NOT NULL;
    CREATE TABLE turns (
      position ${key}, log BIGINT NOT NULL, record BIGINT NOT NULL, session_id TEXT NOT NULL, event_id TEXT NOT NULL,
      at BIGINT, prompt_event_id TEXT, decision_ids TEXT NOT NULL, text TEXT, file_name TEXT, path TEXT, body ${bytes});
    CREATE INDEX turns_by_log ON turns (log);
    CREATE INDEX unconfirmed_by_file ON turns (file_name) WHERE file_name IS NOT NULL;
    CREATE TABLE tallies (
      log BIGINT NOT NULL, session_id TEXT NOT NULL, quarter BIGINT NOT NULL, model TEXT NOT NULL,
      prompts BIGINT NOT NULL, edits BIGINT NOT NULL, added_lines BIGINT NOT NULL, removed_lines BIGINT NOT NULL,
      input_tokens BIGINT NOT NULL, cache_read_tokens BIGINT NOT NULL, cache_write_tokens BIGINT NOT NULL,
      output_tokens BIGINT NOT NULL, PRIMARY KEY (log, session_id, quarter, model)) ${compact};
    ${search};

    CREATE TABLE forgotten (session_id TEXT PRIMARY KEY) ${compact};
    CREATE TABLE forgotten_anchors (print BIGINT PRIMARY KEY) ${compact};
    CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) ${compact}`,
];

export const FORMAT: number = MIGRATIONS.length;

export function checkFormat(name: string, format: number): void {
  if (format > FORMAT)
    throw storeError(name, `has format ${format}, and this Memscribe knows only up to ${FORMAT}; upgrade it`);
}

/** Brings a store up to the latest format, in one transaction. */
export async function migrate(engine: Engine): Promise<void> {
  const found = await engine.read((sql) => engine.formatOf(sql));
  checkFormat(engine.name, found);
  if (found === FORMAT) return;
  await engine.write(async (sql) => {
    // Another process may have been quicker.
    const format = await engine.formatOf(sql);
    checkFormat(engine.name, format);
    for (const migration of MIGRATIONS.slice(format)) await sql.script(migration(OWN_WORDS[engine.dialect]));
    await engine.setFormat(sql, FORMAT);
  });
}
