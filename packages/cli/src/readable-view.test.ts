import { parseFile } from '@memscribe/capture';
import { expect, test } from 'vitest';
import { renderItems } from './readable-view.ts';
import { painterFor } from './terminal.ts';

const items = [];
for await (const item of parseFile('fixtures/claude_code/2.1.358/rejected_alternative.jsonl')) items.push(item);
const render = (shown, env) => renderItems(shown, { columns: 80, paint: painterFor(env), hasEpisodes: true });

test('shows the prompt, the decision and the edit within the width', () => {
  const view = render(items, { NO_COLOR: '1' });
  expect(view).toMatch(
    /you +Use Stripe.*\n.*\n.*decision +\[\w{6}\] Use Stripe[\s\S]*modify .*\+1 -1 \/srv\/demo\/shop\/src\/checkout.ts\n.*produced by/,
  );
  expect(Math.max(...view.split('\n').map((line) => line.length))).toBe(80);
});

test("colours unless told not to, and never passes on a log's escape codes", () => {
  const turn = { ...items.find((item) => item.kind === 'user_turn'), text: 'a\x1b]0;title\x07\r\n\x9b2J\u202Eb' };
  expect(render([turn], {})).toContain('\x1b[36myou');
  expect(render([turn], { NO_COLOR: '1' })).toMatch(/^[\d:]+ you +a�\]0;title� �2J�b\n$/);
});
