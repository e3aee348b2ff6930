import { statusAt } from '@memscribe/store';
import { locationOf, STORE_HELP, STORE_OPTIONS } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { loadConfig } from '../config.ts';
import { warn } from '../output.ts';
import { hookStatus } from '../setup/agents.ts';
import { print } from '../stdout.ts';
import { adviceOnEmpty } from '../views/nothing-found.ts';
import { currentScreen } from '../views/screen.ts';
import { renderStatus } from '../views/status-view.ts';
import { jsonText } from '../views/values.ts';

export const help: string = `Tell where the store is, what the last sync found, and which tools' formats seem to have changed.
It does not sync.

Usage: memscribe status [OPTIONS]

Options:
  --json         As JSON
${STORE_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, { json: { type: 'boolean' }, ...STORE_OPTIONS });
  if (positionals.length > 0) throw new UsageError('status takes only options; see --help');
  const location = locationOf(values.db);
  const status = await statusAt({ ...(await loadConfig(values.config)), location });
  const hooks = hookStatus().map(({ source, hasHook }) => ({ source, is_set_up: hasHook }));
  await print(values.json ? `${jsonText({ ...status, hooks })}\n` : renderStatus(status, hooks, currentScreen()));
  if (status.tools.every(({ records }) => records === 0)) warn(adviceOnEmpty(location));
  return 0;
}
