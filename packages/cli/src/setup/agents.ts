import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { hasHooks } from './hooks.ts';
import { SettingsFile } from './settings-file.ts';

export interface Agent {
  /** Its adapter's. */
  source: string;
  name: string;
  /** `nextStep` is what the person must do before a new hook runs. */
  hooks: { path: string; nextStep: string } | null;
  /** Where it lists the person's MCP servers. It holds `lock` while it writes there. */
  servers: { path: string; format: 'json' | 'toml'; lock?: string };
}

/** Those that have their folder here. */
export function findAgents({ env }: NodeJS.Process = process): Agent[] {
  const claude = resolve(env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
  const claudeState = resolve(env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
  const codex = resolve(env.CODEX_HOME || join(homedir(), '.codex'));
  const cursor = join(homedir(), '.cursor');
  const agents: (Agent & { folder: string })[] = [
    {
      source: 'claude_code',
      name: 'Claude Code',
      folder: claude,
      hooks: { path: join(claude, 'settings.json'), nextStep: 'the hook runs from its next session on' },
      servers: { path: claudeState, format: 'json', lock: `${claudeState}.lock` },
    },
    {
      source: 'codex',
      name: 'Codex',
      folder: codex,
      hooks: {
        path: join(codex, 'hooks.json'),
        nextStep: 'the hook runs only once you trust it, which Codex asks for when you next start it',
      },
      servers: { path: join(codex, 'config.toml'), format: 'toml' },
    },
    {
      source: 'cursor',
      name: 'Cursor',
      folder: cursor,
      hooks: null,
      servers: { path: join(cursor, 'mcp.json'), format: 'json' },
    },
  ];
  return agents.filter(({ folder }) => existsSync(folder));
}

/** Each agent that is here and takes a hook, and whether its settings call it. */
export function hookStatus(): (Agent & { hasHook: boolean })[] {
  return findAgents().flatMap((agent) => {
    try {
      return agent.hooks ? { ...agent, hasHook: hasHooks(new SettingsFile(agent.hooks.path)) } : [];
    } catch {
      return { ...agent, hasHook: false };
    }
  });
}
