import { existsSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { type ExplainedLine, groupsOf, type Origin, why } from '@memscribe/recall/why';
import { placeOf, realPathOf } from '@memscribe/store/query/git-places';
import { z } from 'zod';
import { defineTool, type Tool } from '../tool.ts';
import { citation } from './decisions.ts';

export const whyTool: Tool = defineTool(
  'why',
  'Why lines of a file in this project exist: the session and prompt that wrote them, the decision behind them with the ' +
    'options that it rejected, what the agent said, and the commit. Ask before changing code whose reason is unclear. An ' +
    'origin of null means that no stored session is known to have written them.',
  {
    file: z.string().min(1).describe('A path in the project.'),
    line: z.int().min(1).optional().describe('Without it, an overview of the whole file.'),
    end_line: z.int().min(1).optional(),
  },
  async ({ file, line, end_line }, { store, folder }) => {
    const from = line ?? (end_line && 1);
    const range = from === undefined ? undefined : { from, to: end_line ?? from };
    const { path, lines, file: whole, notes } = await why(store, { file: insideProject(file, folder), range });
    const ranges = whole?.ranges ?? groupsOf(lines, storyOf).map(rangeOf);
    return {
      data: {
        ...{ path, notes, history: whole?.history },
        ranges: ranges.map(({ origin, ...rest }) => ({ ...rest, origin: origin && cited(origin) })),
      },
    };
  },
);

/** From the working directory, or else from the top of its checkout. Links are followed before it is judged. */
function insideProject(file: string, folder: string): string {
  const top = realPathOf(placeOf(folder).worktree);
  const inside = [folder, top]
    .map((start) => realPathOf(resolve(start, file)))
    .filter((path) => join(path, sep).startsWith(join(top, sep)));
  const path = inside.find(existsSync) ?? inside[0];
  if (path === undefined) throw new Error('that file is outside the current project');
  return path;
}

const storyOf = ({ origin, commit, introduced }: ExplainedLine): string =>
  [origin?.episode_id, origin?.match, commit?.sha, introduced?.sha].join();

function rangeOf(lines: readonly ExplainedLine[]): { origin: Origin | null; [more: string]: unknown } {
  const { line: from, origin, commit, introduced } = lines[0] as ExplainedLine;
  // Text that is in neither git nor a log may be a file that the agent is not meant to read, such as `.env`.
  const text = origin || commit ? lines.map((line) => line.text).join('\n') : undefined;
  const first = introduced?.sha === commit?.sha ? undefined : introduced;
  return { from, to: lines.at(-1)?.line, text, origin, commit, introduced: first };
}

const cited = (origin: Origin): object => ({ ...origin, decisions: origin.decisions.map(citation) });
