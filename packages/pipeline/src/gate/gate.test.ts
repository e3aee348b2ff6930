import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DECISION_RULES } from './decision-rules.ts';
import { gate } from './gate.ts';
import { MARKER_RULES } from './markers.ts';

const RULE = 'Use Postgres instead of MySQL.';
const epitomes = (text) => gate(text).decisions.map((decision) => decision.epitome);

test.each(DECISION_RULES)('$id fires on $fires and not on $nearMiss', ({ id, fires, nearMiss, isBan }) => {
  expect(gate(fires).decisions).toMatchObject([{ rule_id: id, epitome: fires, is_ban: isBan }]);
  expect(gate(nearMiss).decisions).toEqual([]);
});

test.each(MARKER_RULES)('the marker $id fires on $fires and not on $nearMiss', ({ id, fires, nearMiss }) => {
  expect(gate(fires).markers.map((marker) => marker.rule_id)).toContain(id);
  expect(gate(nearMiss).markers).toEqual([]);
});

test('the manual lists every rule with its examples', () => {
  const manual = readFileSync('docs/decisions.md', 'utf8');
  for (const { id, fires, nearMiss } of [...MARKER_RULES, ...DECISION_RULES])
    expect(manual).toContain(`| \`${id}\` | ${fires} | ${nearMiss} |`);
});

describe("what is not the person's own statement", () => {
  test.each([
    ['a question', 'Should we use Postgres instead of MySQL?'],
    ['a question without its mark', 'why not, use Postgres instead of MySQL'],
    ['a condition', 'If it is slow, use Postgres instead of MySQL.'],
    ['a musing', "Maybe let's use Postgres."],
    ['a report', 'The reviewer said: use Postgres instead of MySQL.'],
    ['a quotation', `It prints "Note. ${RULE} Bye" at start.`],
    ['a block quote', `> ${RULE}`],
    ['fenced code', `See:\n\`\`\`\n${RULE}\n\`\`\``],
    ['an unclosed fence', `\`\`\`\n${RULE}`],
    ['a fence of tildes', `~~~\n${RULE}\n~~~`],
    ['a fence in a fence', `\`\`\`\`\n\`\`\`\n${RULE}\n\`\`\`\n\`\`\`\``],
    ['a comment', `/*\n * ${RULE}\n */`],
    ['a quotation of several lines', `He typed "That is slow.\n${RULE}\nIt breaks." Thoughts?`],
    ['a warning', `DeprecationWarning: it is old. ${RULE}`],
    ['a report on the lines below', `The README says:\n\n${RULE}\n\nIs that true?`],
    ['a list to choose from', `Options:\n1. ${RULE}\n2. Use SQLite instead of MySQL.\nWhich is best?`],
    ['a cure', 'No more crashes. No more flicker after the update.'],
    ['tagged paste', `<pasted_content id="1">\n${RULE}\n</pasted_content id="1">`],
    ['a diagnostic', `db.ts:12: ${RULE}`],
    ['a pasted document', `Address this:\n## Review\n${RULE}`],
    ['a bug report', 'The list never loads, and it always shows a spinner.'],
  ])('%s', (_case, text) => expect(epitomes(text)).toEqual([]));

  test('own words after a paste count', () => {
    expect(epitomes(`\`\`\`\nNever use var.\n\`\`\`\nFine. ${RULE} Thanks!`)).toEqual([RULE]);
  });
});

test.each([
  ["Let's use Postgres instead of MySQL for orders.", '+Postgres -MySQL', false],
  ['ok, we’ll use pnpm, not npm', '+pnpm -npm', false],
  ['Use `uv pip` not `pip`', '+`uv pip` -`pip`', false],
  ["Let's migrate from Jest to Vitest.", '+Vitest -Jest', false],
  ["Let's go with Postgres, Stripe and Redis for production, then commit.", '+Postgres +Stripe +Redis', false],
  ["Let's use Tailwind for the layout.", '+Tailwind', false],
  ['I prefer composition over inheritance.', '+composition -inheritance', false],
  ["Don't ever use eval in this repo.", '-eval', true],
  ['Never use inline styles for buttons.', '-inline styles', true],
  ['Please do not\nuse Redis.', '-Redis', true],
  ['Use Stripe instead of\nPayPal for checkout.', '+Stripe -PayPal', false],
  ['From now on, stop using lodash.', '-lodash', true],
  ['Never commit to main.', '', true],
  ['No more barrel files.', '-barrel files', true],
])('%s considers %s', (text, options, isBan) => {
  const [{ considered_options, is_ban }] = gate(text).decisions;
  expect([considered_options.map((option) => (option.chosen ? '+' : '-') + option.text).join(' '), is_ban]).toEqual([
    options,
    isBan,
  ]);
});

test("a user's rule decides nothing in a question or a condition", () => {
  const find = (text) => (text.includes('ADR') ? [[text.indexOf('ADR'), text.indexOf('ADR') + 3]] : []);
  const decides = (text) =>
    gate(text, [{ id: 'adr', category: 'c', decision: true, ban: false, find }]).decisions.length;
  expect(['ADR: one queue.', 'Is ADR 4 right?!', 'If ADR 4 holds, what then'].map(decides)).toEqual([1, 0, 0]);
});

test('a prompt gives at most 20 decisions', () => {
  expect(epitomes(`${RULE} `.repeat(30))).toHaveLength(20);
});

test('markers, sentences and options are verbatim, and every decision has a marker', () => {
  const piece = fc.constantFrom(
    ...[...MARKER_RULES, ...DECISION_RULES].map((rule) => rule.fires),
    ' ',
    '\r\n',
    '😀İ',
    '"',
    '`',
    '```',
    ', ',
    'use "a b c d" ',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const text = pieces.join('');
      const { markers, decisions } = gate(text);
      for (const { offset, matched_text } of markers)
        expect(text.slice(offset, offset + matched_text.length)).toBe(matched_text);
      for (const { epitome, considered_options } of decisions) {
        expect(text).toContain(epitome);
        expect(markers).not.toEqual([]);
        for (const option of considered_options) expect(epitome).toContain(option.text);
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
