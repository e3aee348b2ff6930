// A repository in a scratch home, and Claude Code sessions that ran in it.
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { put } from './archive.ts';
import { ClaudeLog } from './logs.ts';
import { memscribe, scratch } from './scratch.ts';

/** Its records are a second apart, on that day of January 2026. */
class SessionLog extends ClaudeLog {
  constructor(sessionId, day, fields) {
    super();
    Object.assign(this, { sessionId, day, fields });
  }

  add(fields) {
    const { sessionId, day, records } = this;
    const timestamp = new Date(Date.UTC(2026, 0, day, 12, 0, records.length)).toISOString();
    const uuid = `${sessionId}${this.fields.agentId ?? ''}-${records.length}`;
    return super.add({ sessionId, timestamp, uuid, ...this.fields, ...fields });
  }

  create(file_path, content) {
    return this.call('Write', { file_path, content }).result(`File created successfully at: ${file_path}`, {
      type: 'create',
    });
  }
}

export function newProject() {
  const home = realpathSync(scratch({ 'shop/README.md': '' }));
  const top = join(home, 'shop');
  const identity = ['-c', 'user.name=Demo', '-c', 'user.email=demo@example.com'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: top, stdio: 'pipe' });
  git('init', '-qb', 'main');
  const pathOf = ({ sessionId, fields: { agentId } }) =>
    join(home, '.claude/projects/shop', `${agentId ? `${sessionId}/subagents/agent-${agentId}` : sessionId}.jsonl`);
  return {
    home,
    top,
    git,
    session: (id, day, fields = {}) => new SessionLog(id, day, { cwd: top, ...fields }),
    save: (...logs) => logs.map((log) => put(pathOf(log), log.text)),
    run: (args, options = {}) => memscribe(args, { cwd: top, env: { HOME: home, TZ: 'UTC' }, ...options }),
  };
}
