import { resolve } from 'node:path';
import { findAdapter } from '@memscribe/capture';
import { remarksOn, SEARCH_KINDS, search } from '@memscribe/recall/search';
import { z } from 'zod';
import { ALL_PROJECTS, defineTool, projectOf, type Tool } from '../tool.ts';

const day = z.iso.date().optional();

export const searchTool: Tool = defineTool(
  'search',
  'Ranked full-text search over the prompts, replies, commands, diffs and tool output of past sessions. Use it to learn ' +
    'whether an error was met, or an approach tried, before. read_session shows the turns around a hit.',
  {
    query: z.string().describe('Words, identifiers, paths or "a phrase". There is no other syntax.'),
    kinds: z.array(z.enum(SEARCH_KINDS)).min(1).optional(),
    file: z.string().optional().describe('Only the sessions that edited this file or folder, such as src/db.ts.'),
    tool: z.string().optional().describe('Only the sessions of this agent, such as claude_code or codex.'),
    since: day,
    until: day,
    limit: z.int().min(1).max(30).default(10),
    ...ALL_PROJECTS,
  },
  async (input, context) => {
    const { query, kinds, file, tool, since, until, limit } = input;
    const result = await search(context.store, query, {
      ...{ kinds, limit, project: projectOf(input, context) },
      file: file !== undefined && /^\.\.?[\\/]/.test(file) ? resolve(context.folder, file) : file,
      source: tool === undefined ? undefined : findAdapter(tool).source,
      since: since === undefined ? undefined : Date.parse(`${since}T00:00`),
      until: until === undefined ? undefined : Date.parse(`${until}T24:00`),
    });
    const sessions = result.sessions.map(({ source, session_id, title, project, started_at }) => ({
      ...{ source, session_id, title, project, started_at },
      hits: result.hits
        .filter((hit) => hit.source === source && hit.session_id === session_id)
        .map(({ event_id, timestamp, kind, path, retracted, snippet }) => ({
          ...{ event_id, timestamp, kind, path: path ?? undefined, retracted: retracted ?? undefined, snippet },
        })),
    }));
    const more = result.has_more ? ['there are more hits; narrow the search or raise the limit'] : [];
    return { data: { sessions }, remarks: [...remarksOn(result), ...more] };
  },
);
