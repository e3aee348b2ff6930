// Seeded random scripts of what happens to a log. After each sync the store is compared with a clean reading.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase } from '@memscribe/testkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newArchive, parsed, put, touch } from './support/archive.ts';
import { geminiDocument, hermesDatabase, LINE_FORMATS } from './support/histories.ts';
import { scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

/** SCRIPT_RUNS asks for a longer search. */
const runsOn = (engine) => ({ seed: 6, numRuns: Number(process.env.SCRIPT_RUNS ?? (engine === 'sqlite' ? 12 : 3)) });

/** A shared store knows no paths, so only a sync that looks for all logs can tell it a move from a copy. */
const isPlayable = (engine, action) => engine === 'sqlite' || !['move', 'compress'].includes(action);

const scripts = (engine, actions) =>
  fc.array(
    fc.record({
      action: fc.constantFrom(...actions.filter((action) => isPlayable(engine, action))),
      at: fc.nat(99).map((percent) => percent / 100),
      thenSync: fc.constantFrom(true, true, false),
    }),
    { minLength: 2, maxLength: 14, size: 'max' },
  );

/** The turns that a log has now, and has had. */
class History {
  turns = [0, 1];
  #next = 2;
  readonly #earlier = [[0, 1]];

  play(action, at) {
    const index = Math.floor(at * this.turns.length);
    if (action === 'append') this.turns = [...this.turns, this.#next++];
    else if (action === 'truncate') this.turns = this.turns.slice(0, index + 1);
    else if (action === 'restore') this.turns = this.#earlier[Math.floor(at * this.#earlier.length)];
    else if (action === 'remove' && this.turns.length > 1) this.turns = this.turns.toSpliced(index, 1);
    this.#earlier.push(this.turns);
  }
}

/** Holds a store to all that it has been shown. */
class Witness {
  readonly #prompts = new Set();
  readonly #ids = new Map();

  check(stored, clean) {
    expect(stored.live.events.map(said)).toEqual(clean.events.map(said));
    for (const type of ['conversation', 'decision', 'episode'])
      expect(stored.standing(type).map(gist)).toEqual(clean.standing(type).map(gist));
    expect(stored.standing('binding')).toHaveLength(clean.standing('binding').length);

    for (const prompt of clean.prompts) this.#prompts.add(prompt);
    expect(stored.prompts.toSorted()).toEqual([...this.#prompts].sort());
    const ids = [...stored.nodes.map(({ id }) => id), ...stored.events.map((each) => each.session_id + each.event_id)];
    expect(new Set(ids).size).toBe(ids.length);
    const made = new Map(['decision', 'episode'].flatMap(stored.of).map((node) => [gist(node), node.id]));
    expect(made.size).toBe(stored.of('decision').length + stored.of('episode').length);
    expect(new Map([...made, ...this.#ids])).toEqual(made);
    for (const [key, id] of made) this.#ids.set(key, id);
  }
}

const gist = (node) => `${node.node} ${node.epitome ?? node.text ?? node.path}`;
/** An id that comes from a position is the one that the record had when it was first seen. */
const said = ({ event_id, to_event_id, seq, provenance: { line, byte_offset }, ...rest }) => ({
  ...rest,
  line,
  byte_offset,
});

const SPELLINGS = [
  (record) => `${JSON.stringify(record)}\n`,
  (record) => `${JSON.stringify(record)}\r\n`,
  (record) => `${JSON.stringify(Object.fromEntries(Object.entries(record).reverse()))}\n\n`,
];

/** One frame with one block that is not compressed, as RFC 8878 lays it out. */
function zstd(bytes) {
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 7 << 3, 0, 0, 0]);
  header.writeUIntLE(8 * bytes.length + 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

describe.each(ENGINES)('on %s', (engine) => {
  const actions = [
    'append',
    'append',
    'append',
    'cut',
    'truncate',
    'remove',
    'restore',
    'respell',
    'move',
    'copy',
    'delete',
  ];

  test.each(Object.entries(LINE_FORMATS))('a log of %s', (source, { name, header, turn }) =>
    fc.assert(
      fc.asyncProperty(scripts(engine, source === 'codex' ? [...actions, 'compress'] : actions), async (script) => {
        const [archive, history, witness, folder] = [await newArchive(engine), new History(), new Witness(), scratch()];
        let [path, spelling, copies] = [join(folder, name), 0, []];
        let clean = null;
        for (const [index, { action, at, thenSync }] of script.entries()) {
          history.play(action === 'cut' ? 'append' : action, at);
          // Without ids and times, only its text tells a prompt.
          if (action === 'respell') spelling = (spelling + 1) % (source === 'windsurf' ? 2 : SPELLINGS.length);
          const records = [...header, ...history.turns.flatMap((each, place) => turn(each, history.turns[place - 1]))];
          let bytes = Buffer.from((spelling === 1 ? '\uFEFF' : '') + records.map(SPELLINGS[spelling]).join(''));
          if (action === 'cut')
            bytes = bytes.subarray(0, bytes.length - Math.floor(at * Math.min(600, bytes.length / 2)));
          const before = path;
          if (action === 'move') path = join(folder, `folder é ${index}`, name);
          path = path.replace(/\.zst$/, '') + (action === 'compress' ? '.zst' : '');
          if (path !== before || action === 'delete') rmSync(before, { force: true });
          if (action !== 'delete') put(path, action === 'compress' ? zstd(bytes) : bytes);
          if (action === 'copy') copies = [...copies, put(join(folder, `copy ${index}`, name), bytes)];
          // A copy that outlives its log takes its place.
          if (action === 'delete') copies = [];
          copies.forEach(touch);
          if (!thenSync && action !== 'copy') continue;

          const { problems } = await archive.syncFiles(source, ...[path, ...copies].filter(existsSync));
          expect(problems).toEqual([]);
          if (action !== 'delete') clean = await parsed(source, scratchFile(wholeLines(bytes), name));
          if (clean) witness.check(await archive.read(), clean);
        }
        await archive.close();
      }),
      runsOn(engine),
    ),
  );

  const CONTAINERS = {
    gemini: (path, turns) => put(path, geminiDocument(turns)),
    hermes: (path, turns) => createDatabase(path, hermesDatabase({ s1: turns })).then(() => touch(path)),
  };

  test.each(Object.entries(CONTAINERS))('a document or database of %s', (source, write) =>
    fc.assert(
      fc.asyncProperty(
        scripts(engine, ['append', 'append', 'cut', 'truncate', 'remove', 'restore', 'move', 'delete']),
        async (script) => {
          const [archive, history, witness, folder] = [
            await newArchive(engine),
            new History(),
            new Witness(),
            scratch(),
          ];
          let path = join(folder, 'log');
          for (const [index, { action, at, thenSync }] of script.entries()) {
            history.play(action, at);
            if (action === 'move' || action === 'delete') rmSync(path, { force: true });
            if (action === 'delete') continue;
            if (action === 'move') path = join(folder, `log ${index}`);
            if (action === 'cut' && source === 'gemini') {
              const bytes = readFileSync(await write(path, history.turns));
              await archive.syncFiles(source, put(path, bytes.subarray(0, Math.floor(at * bytes.length))));
            }
            await write(path, history.turns);
            if (!thenSync && action !== 'cut') continue;
            expect((await archive.syncFiles(source, path)).problems).toEqual([]);
            witness.check(await archive.read(), await parsed(source, path));
          }
          await archive.close();
        },
      ),
      runsOn(engine),
    ),
  );
});

/** A half-written last line waits. */
function wholeLines(bytes) {
  const end = bytes.lastIndexOf('\n') + 1;
  try {
    return JSON.parse(bytes.subarray(end).toString()) && bytes;
  } catch {
    return bytes.subarray(0, end);
  }
}
