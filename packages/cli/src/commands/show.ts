import { isEmpty, transcriptOf } from '@memscribe/store';
import { filterOf } from '../archive/filters.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { print } from '../stdout.ts';
import { markdownWriter } from '../views/markdown-writer.ts';
import { adviceOnEmpty } from '../views/nothing-found.ts';
import { currentScreen } from '../views/screen.ts';
import { textWriter } from '../views/text-writer.ts';
import { renderTranscript, transcriptJson } from '../views/transcript-view.ts';

export const help: string = `Read a session and its subagents, with the tool's own command that resumes it.

Usage: memscribe show SESSION [OPTIONS]        (the start of an id is enough)

Options:
  --full         Also the calls' arguments and results, the model's thinking, and the context that the tool added
  --markdown     As Markdown
  --json         As JSON, with every event and node
  --tool TOOL    Whose session, where two tools have the same id
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    full: { type: 'boolean' },
    markdown: { type: 'boolean' },
    json: { type: 'boolean' },
    tool: { type: 'string' },
    ...QUERY_OPTIONS,
  });
  const [id, ...others] = positionals;
  if (!id || others.length > 0) throw new UsageError('show takes one session; "memscribe sessions" lists them');
  if (values.json && values.markdown) throw new UsageError('choose one of --json and --markdown');
  const { source } = filterOf(values);
  const writer = values.markdown ? markdownWriter : textWriter(currentScreen());
  await withSyncedStore(values, (store) =>
    store.engine.read(async (sql) => {
      if (await isEmpty(sql)) throw new Error(adviceOnEmpty(store.options.location));
      const transcript = await transcriptOf(sql, store, id, source);
      const pieces = values.json ? transcriptJson(transcript) : renderTranscript(transcript, writer, !!values.full);
      for await (const piece of pieces) await print(piece);
    }),
  );
  return 0;
}
