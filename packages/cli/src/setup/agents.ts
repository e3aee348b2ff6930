import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { hasHooks } from './hooks.ts';
import { SettingsFile } from './settings-file.ts';

export interface Agent {
  /** Its adapter's. */
  source: string;
  name: string;
  hooksPath: string;
  /** What the person must do before a new hook runs. */
  nextStep: string;
}

const AGENTS = [
  {
    source: 'claude_code',
    name: 'Claude Code',
    variable: 'CLAUDE_CONFIG_DIR',
    folder: '.claude',
    file: 'settings.json',
    nextStep: 'the hook runs from its next session on',
  },
  {
    source: 'codex',
    name: 'Codex',
    variable: 'CODEX_HOME',
    folder: '.codex',
    file: 'hooks.json',
    nextStep: 'the hook runs only once you trust it, which Codex asks for when you next start it',
  },
];

/** The agents that take a hook and have their folder here. */
export function findAgents(): Agent[] {
  return AGENTS.flatMap(({ variable, folder, file, ...agent }) => {
    const root = resolve(process.env[variable] || join(homedir(), folder));
    return existsSync(root) ? [{ ...agent, hooksPath: join(root, file) }] : [];
  });
}

/** Each agent that is here, and whether its settings call the hook. */
export function hookStatus(): (Agent & { hasHook: boolean })[] {
  return findAgents().map((agent) => {
    try {
      return { ...agent, hasHook: hasHooks(new SettingsFile(agent.hooksPath)) };
    } catch {
      return { ...agent, hasHook: false };
    }
  });
}
