import { checkRules, redactText } from '@memscribe/capture';
import { captureItemSchema } from '@memscribe/core/schema';
import { describe, expect, test } from 'vitest';
import { ClaudeLog } from './support/logs.ts';
import { FAKE_TOKEN, memscribe, scratch, scratchFile } from './support/scratch.ts';

const CONFIG = `
[redact]
keep = ["${FAKE_TOKEN}"]

[[redact.patterns]]
label = "acme-pin"
pattern = '(?i)pin (?P<secret>\\d{6})'

[[gate.rules]]
id = "adr"
pattern = 'ADR:'
decision = true
`;
const PROMPT = `ADR: one queue. PIN 482913 and ${FAKE_TOKEN}`;

describe('memscribe.toml', () => {
  const log = scratchFile(new ClaudeLog().user(PROMPT).text);
  const nodes = (args, options) =>
    memscribe(['parse', log, '--emit', 'nodes', ...args], options)
      .stdout.trimEnd()
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const expected = [
    {
      text: `ADR: one queue. PIN [REDACTED:acme-pin] and ${FAKE_TOKEN}`,
      markers: [{ rule_id: 'adr', category: 'custom', offset: 0 }],
    },
    { rule_id: 'adr', epitome: 'ADR: one queue.' },
  ];

  test('is read from the config folder, an option or the environment, however it was saved', () => {
    const home = scratch({ '.config/memscribe/memscribe.toml': `\uFEFF${CONFIG.replaceAll('\n', '\r\n')}` });
    const file = `${home}/.config/memscribe/memscribe.toml`;
    expect(nodes([], { env: { HOME: home } })).toMatchObject(expected);
    expect(nodes([], { env: { XDG_CONFIG_HOME: `${home}/.config` } })).toMatchObject(expected);
    expect(nodes([], { env: { MEMSCRIBE_CONFIG: file } })).toMatchObject(expected);
    expect(nodes(['--config', file])).toMatchObject(expected);
  });

  test('is not read from the working directory', () => {
    expect(nodes([], { cwd: scratch({ 'memscribe.toml': CONFIG }) })).toEqual([]);
  });

  test.each([
    ['[redact]\nkeep = "one"', 'bad.toml: redact.keep must be an array'],
    [`[redact]\nkeep = [${FAKE_TOKEN}]`, 'bad.toml:2: '],
  ])('%j stops the run', (config, message) => {
    const run = memscribe(['parse', log, '--config', scratchFile(config, 'bad.toml')]);
    expect(run).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/^.*\n$/) });
    expect(run.stderr).toContain(message);
  });
});

test.each([
  [{ redcat: {} }, 'redcat is no setting; choose from redact, gate'],
  [{ redact: { patterns: [{ pattern: 'a' }] } }, 'redact.patterns[0].label must be'],
  [
    { redact: { patterns: [{ label: 'a', pattern: '(b' }] } },
    'redact.patterns[0].pattern is no RE2 pattern (missing closing ))',
  ],
  [{ redact: { patterns: [{ label: 'a', pattern: 'b*' }] } }, 'redact.patterns[0].pattern matches the empty string'],
  [{ gate: { rules: [{ id: 'a', pattern: 'b', ban: 'yes' }] } }, 'gate.rules[0].ban must be true or false'],
])('%j is refused by its key', (rules, message) => {
  expect(() => checkRules(rules)).toThrow(message);
});

test("a user's pattern keeps lines, spares markers, counts in UTF-16 and cannot be made to backtrack", () => {
  const redact = (pattern, text) => redactText(text, { rules: { redact: { patterns: [{ label: 'mine', pattern }] } } });
  expect(redact('a\\nb', '😀 a\nb')).toBe('😀 [REDACTED:mine]\n[REDACTED:mine]');
  expect(redact('[a-z]+', 'A b')).toBe('A [REDACTED:mine]');
  expect(redact('^(a+)+$', `${'a'.repeat(5000)}!`)).toHaveLength(5001);
});

test('--no-content keeps the structure and the counts, and no text', () => {
  const log = new ClaudeLog().user("Let's use Zebra instead of Zebu.").assistant([
    { type: 'thinking', thinking: 'Zeb' },
    { type: 'odd', note: 'Zeb' },
  ]);
  log
    .edit('/repo/a.ts', 'Zeb', 'Zeb\nZeb')
    .call('Bash', { Zeb: 'Zeb' })
    .result('Zeb')
    .add({ type: 'new', text: 'Zeb' });
  log
    .call('AskUserQuestion', {})
    .result('', { questions: [{ question: 'Zeb?', options: [{ label: 'Zeb' }] }], answers: { 'Zeb?': 'Zeb' } });
  const { stdout } = memscribe(['parse', scratchFile(log.text), '--no-content']);
  const items = stdout
    .trimEnd()
    .split('\n')
    .map((line) => captureItemSchema.parse(JSON.parse(line)));
  expect(stdout).not.toContain('Zeb');
  expect(items.map((item) => item.id ?? item.event_id)).toEqual(
    log.capture().items.map((item) => item.id ?? item.event_id),
  );
  expect(items.find((item) => item.node === 'episode')).toMatchObject({ path: '/repo/a.ts', diff: { added_lines: 1 } });
});

test('verify --secrets gives label, file and line, and never the value', () => {
  const home = scratch({
    '.claude/projects/p/clean.jsonl': new ClaudeLog().user('[REDACTED:password] was removed.').text,
    '.claude/projects/p/leaky.jsonl': `${new ClaudeLog().user('Hi.').user(`${FAKE_TOKEN} ${FAKE_TOKEN}`).text}\n{"torn":"DB_PASSWORD=opensesame`,
  });
  const run = memscribe(['verify', '--secrets'], { env: { HOME: home } });
  expect([run.status, ...run.stdout.replaceAll(`${home}/.claude/projects/p/`, '').split('\n')]).toEqual([
    1,
    'leaky.jsonl:2: github-token',
    'leaky.jsonl:4: password',
    'Secrets in 1 of 2 logs: github-token, password. Rotate those that are real.',
    '',
  ]);
  const clean = memscribe(['verify', '--secrets', '--json', `${home}/.claude/projects/p/clean.jsonl`]);
  expect(clean).toMatchObject({ status: 0, stdout: '{"secrets":[]}\n' });
});
