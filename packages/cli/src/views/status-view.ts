import type { Status } from '@memscribe/store';
import { counted } from '../output.ts';
import { printable } from '../terminal.ts';
import type { Screen } from './screen.ts';
import { type Column, renderTable } from './table.ts';
import { localTime } from './values.ts';

type Tool = Status['tools'][number];
type Hook = { source: string; is_set_up: boolean };

const COLUMNS: Column<Tool>[] = [
  { heading: 'TOOL', cell: (tool) => tool.source },
  { heading: 'LOGS FOUND', cell: (tool) => tool.logs_found, isNumeric: true },
  { heading: 'SESSIONS', cell: (tool) => tool.sessions, isNumeric: true },
  { heading: 'SUBAGENTS', cell: (tool) => tool.subagents, isNumeric: true, spare: 4 },
  { heading: 'RECORDS', cell: (tool) => tool.records, isNumeric: true, spare: 3 },
  { heading: 'UNKNOWN', cell: (tool) => tool.unknown_records, isNumeric: true, spare: 2 },
  { heading: 'LAST ACTIVE', cell: (tool) => localTime(tool.last_active_at), spare: 1 },
];

export function renderStatus({ store, last_sync, tools }: Status, hooks: readonly Hook[], screen: Screen): string {
  const state = store.format === null ? 'not made yet' : `${(store.bytes / 1e6).toFixed(1)} MB, format ${store.format}`;
  const line = (label: string, text: string): string =>
    `${screen.paint('bold', label.padEnd(10))} ${printable(text)}\n`;
  const drifts = tools.flatMap(driftLines);
  const trouble = [
    ...(last_sync?.problems ?? []).map((problem) => line('Problem', problem)),
    ...drifts.map((drift) => line('Drift', drift)),
    ...(drifts.length > 0 ? [line('', 'Their records are stored, and "memscribe verify" tells more.')] : []),
  ];
  return [
    line('Store', `${store.location} (${state})`) +
      line('Last sync', last_sync ? localTime(last_sync.at) : 'never') +
      hooks
        .map(({ source, is_set_up }) =>
          line('Hook', `${source}: ${is_set_up ? 'set up' : 'none; "memscribe setup" adds it'}`),
        )
        .join(''),
    ...(tools.length > 0 ? [renderTable(tools, COLUMNS, screen)] : []),
    ...(trouble.length > 0 ? [trouble.join('')] : []),
  ].join('\n');
}

function driftLines({ source, drift }: Tool): string[] {
  return drift.map(({ sign, sessions, latest: { session_id, tool_version, ended_at } }) => {
    const facts = [session_id, tool_version && `version ${tool_version}`, localTime(ended_at)].filter(Boolean);
    return `${source}: ${counted(sessions, 'session')} with ${sign}; the latest is ${facts.join(', ')}`;
  });
}
