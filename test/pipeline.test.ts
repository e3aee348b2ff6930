import { findAdapter, LogCapture } from '@memscribe/capture';
import { describe, expect, test } from 'vitest';
import { ClaudeLog } from './support/logs.ts';
import { FAKE_TOKEN } from './support/scratch.ts';

const [POSTGRES, LODASH] = ['Use Postgres instead of MySQL.', 'Never add lodash to this repo.'];
const slash = (name, args = '') =>
  `<command-message>${name}</command-message><command-name>/${name}</command-name><command-args>${args}</command-args>`;

/** Each binding as `epitome → path (rule)`. */
function bindings(log) {
  const { items, of } = log.capture();
  const node = (id) => items.find((item) => item.id === id);
  return of('binding').map(({ from, to, rule_id }) => `${node(from).epitome} → ${node(to).path} (${rule_id})`);
}

describe('binding', () => {
  const decided = () => new ClaudeLog().user(POSTGRES).assistant('Shall I?');

  test.each(['yes', 'Yes, please!', 'ok go ahead', "Let's do it.", 'continue'])('%j continues the turn', (words) => {
    const log = decided().user(words).edit('/a');
    expect(bindings(log)).toEqual([`${POSTGRES} → /a (continuation)`]);
    expect(log.capture().of('episode')[0].prompt_event_id).toBe('u0');
  });

  test.each(['no', 'ok?', 'yes, and fix the footer', 'thanks', '続けて別の作業', slash('lint')])(
    '%j does not',
    (words) => {
      const log = decided().user(words).edit('/a');
      expect(bindings(log)).toEqual([]);
      expect(log.capture().of('episode')[0].prompt_event_id).toBe('u2');
    },
  );

  test('local commands and injected text leave the turn open', () => {
    const log = decided()
      .user('<command-name>/model</command-name>')
      .user('<bash-input>ls</bash-input>')
      .user('x', { isMeta: true });
    expect(bindings(log.edit('/a'))).toEqual([`${POSTGRES} → /a (same-turn)`]);
  });

  test('a prompt typed in mid-turn joins the turn, for the edits after it', () => {
    const attachment = { type: 'queued_command', commandMode: 'prompt', prompt: LODASH };
    expect(bindings(decided().edit('/a').add({ type: 'attachment', attachment }).edit('/b'))).toEqual([
      `${POSTGRES} → /a (same-turn)`,
      `${POSTGRES} → /b (same-turn)`,
      `${LODASH} → /b (same-turn)`,
    ]);
  });

  test('after a rewind, "yes" continues the turn before the undone one', () => {
    const log = decided().user(LODASH).edit('/undone').user('yes', { parentUuid: 'u1' }).edit('/a');
    expect(bindings(log).at(-1)).toBe(`${POSTGRES} → /a (continuation)`);
  });

  test('a second rewind retracts nothing twice', () => {
    const log = decided().user(LODASH).edit().user('Other.', { parentUuid: 'u1' }).user('Anew.', { parentUuid: null });
    const { items, of } = log.capture();
    const made = items.filter((item) => item.node && item.node !== 'retraction').map((node) => node.id);
    expect(
      of('retraction')
        .map((node) => node.target)
        .sort(),
    ).toEqual(made.sort());
  });
});

test("a command's arguments and a refusal are a person's own words; other text is not", () => {
  const refusal = `The user doesn't want to proceed; the user said:\n${LODASH}`;
  const log = new ClaudeLog().user(slash('task', POSTGRES)).call('Bash', {}).result(refusal, '', { is_error: true });
  log
    .assistant(LODASH)
    .user(LODASH, { isMeta: true })
    .call('Read', {})
    .result(LODASH)
    .user(`<bash-input>${LODASH}</bash-input>`);
  expect(
    log
      .capture()
      .of('decision')
      .map((decision) => decision.epitome),
  ).toEqual([POSTGRES, LODASH]);
});

describe('redaction', () => {
  const log = new ClaudeLog()
    .user(`${POSTGRES} ${FAKE_TOKEN}`, { cwd: `/${FAKE_TOKEN}` })
    .edit(`/${FAKE_TOKEN}`, 'a', FAKE_TOKEN);
  log
    .call('Other', { [FAKE_TOKEN]: [FAKE_TOKEN] })
    .result(FAKE_TOKEN)
    .add({ type: FAKE_TOKEN });

  test.each(['all', 'events', 'nodes'])('is on by default, when emitting %s', (emit) => {
    expect(JSON.stringify(log.capture({ emit }).items)).not.toContain(FAKE_TOKEN);
    expect(JSON.stringify(log.capture({ emit, redact: false }).items)).toContain(FAKE_TOKEN);
  });

  test('takes a password out of the answer to a question', () => {
    const [question, answer] = ['What is the database password?', FAKE_TOKEN.slice(4, 16)];
    const log = new ClaudeLog().user('Deploy.').call('AskUserQuestion', { questions: [{ question }] });
    const content = `Your questions have been answered: "${question}"="${answer}".`;
    const toolUseResult = { questions: [{ question }], answers: { [question]: answer } };
    const { items, of } = log
      .user([{ type: 'tool_result', tool_use_id: 'call1', content }], { toolUseResult })
      .capture();
    expect(of('decision')).toMatchObject([{ epitome: '[REDACTED:password]' }]);
    expect(JSON.stringify(items)).not.toContain(answer);
  });

  test('changes no id', () => {
    const ids = (options) => log.capture(options).items.map((item) => item.id ?? item.event_id);
    expect(ids({})).toEqual(ids({ redact: false }));
  });

  test('covers a checkpoint with an open call', () => {
    const capture = new LogCapture(findAdapter('claude_code'));
    capture.write(Buffer.from(`${log.text.split('\n', 2).join('\n')}\n`));
    expect(capture.checkpoint().state).toContain('[REDACTED:');
    expect(capture.checkpoint().state).not.toContain(FAKE_TOKEN);
  });
});
