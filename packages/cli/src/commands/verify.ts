import { discoverLogs, findAdapter, type LogReport, verifyLog } from '@memscribe/capture';
import { inputOf, parseArguments, UsageError } from '../command.ts';
import { CONFIG_HELP, CONFIG_OPTION, loadConfig } from '../config.ts';
import { counted, forEachFile, warn } from '../output.ts';
import { print } from '../stdout.ts';
import { printable } from '../terminal.ts';
import { captureFixture } from './verify-capture.ts';
import { reportSecrets } from './verify-secrets.ts';

export const help: string = `Check the five rules on logs, and list the record types that Memscribe does not know.

Usage: memscribe verify [FILE…] [OPTIONS]        (without a file: all of your logs)

Options:
  --as TOOL      The tool that wrote the files; without a file, only this tool's logs
  --json         The report as JSON
  --secrets      Instead, list where the logs hold credentials, never printing one
  --capture      Write FILE to fixtures/TOOL/VERSION/, without secrets, home paths and vendor prompts
  --name NAME    The new fixture's name (default: the file's)
${CONFIG_HELP}

Examples:
  memscribe verify
  memscribe verify --secrets
  memscribe verify --capture session.jsonl --name new_record_type
`;

interface FileReport extends LogReport {
  file: string;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArguments(args, {
    as: { type: 'string' },
    json: { type: 'boolean' },
    capture: { type: 'boolean' },
    name: { type: 'string' },
    secrets: { type: 'boolean' },
    ...CONFIG_OPTION,
  });
  if (values.capture && values.secrets) throw new UsageError('choose one of --capture and --secrets');
  const rules = (await loadConfig(values.config)).rules;
  if (values.capture) return captureFixture(files, { ...values, rules });
  if (values.name !== undefined) throw new UsageError('--name goes with --capture');

  const logs = files.length > 0 ? files.map((path) => ({ path, source: values.as })) : await discover(values.as);
  if (values.secrets)
    return reportSecrets(
      logs.map((log) => log.path),
      { ...values, rules },
    );
  const reports: FileReport[] = [];
  const allWereRead = await forEachFile<{ path: string; source: string | undefined }>(
    logs,
    async ({ path, source }) => {
      reports.push({ file: path, ...(await verifyLog(inputOf(path), { as: source, rules })) });
    },
  );
  if (values.json) await print(`${JSON.stringify({ logs: reports })}\n`);
  else if (reports.length > 0) await print(`${describe(reports).map(printable).join('\n')}\n`);
  return allWereRead && reports.every((report) => report.violations.length === 0) ? 0 : 1;
}

async function discover(tool: string | undefined): ReturnType<typeof discoverLogs> {
  const logs = await discoverLogs(tool === undefined ? {} : { adapters: [findAdapter(tool)] });
  if (logs.length === 0)
    warn("found no logs; name a file, or set the variable that moves your tool's folder, such as CODEX_HOME");
  return logs;
}

function describe(reports: readonly FileReport[]): string[] {
  const violations = reports.flatMap(({ file, violations }) =>
    violations.map((each) => `${file}: ${each.rule}: ${each.message}`),
  );
  const records = reports.reduce((sum, report) => sum + report.records, 0);
  const verdict = violations.length === 0 ? 'the five rules hold' : counted(violations.length, 'violation');
  const unknown = unknownLines(reports);
  return [
    ...violations,
    `${counted(reports.length, 'log')}, ${counted(records, 'record')}: ${verdict}.`,
    unknown.length === 0 ? 'No unknown records.' : 'Unknown records, by tool version:',
    ...unknown,
  ];
}

function unknownLines(reports: readonly FileReport[]): string[] {
  const groups = new Map<string, { count: number; first: string }>();
  for (const { file, source, unknown } of reports) {
    for (const { tool_version, reason, count, first_line } of unknown) {
      const key = `${source} ${tool_version ?? '(no version)'}  ${reason}`;
      const group = groups.get(key) ?? { count: 0, first: first_line === null ? file : `${file}:${first_line}` };
      groups.set(key, { ...group, count: group.count + count });
    }
  }
  return Array.from(groups, ([key, { count, first }]) => `  ${key}  (${count}, first at ${first})`).sort();
}
