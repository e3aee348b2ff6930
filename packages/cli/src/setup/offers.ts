// What setup offers. Each is shown and asked for by itself.
import type { Agent } from './agents.ts';
import { addHooks, hookCommand, needsHooks, removeHooks, setRecall } from './hooks.ts';
import { Plan } from './plan.ts';
import { serverCommand, setJsonServer, setTomlServer } from './servers.ts';
import { TomlFile } from './toml-file.ts';

export interface Wishes {
  hook: boolean;
  recall: boolean;
  mcp: boolean;
  undo: boolean;
  /** For the hook and the server. */
  options: readonly string[];
}

export interface Offer {
  name: string;
  plan: Plan;
  /** What to say once a file is changed, by its path. */
  outcomes: Map<string, string>;
}

export function offersFor(agents: readonly Agent[], wishes: Wishes): Offer[] {
  const offers = [
    ...(wishes.hook || wishes.recall ? [hookOffer(agents, wishes)] : []),
    ...(wishes.mcp ? [serverOffer(agents, wishes)] : []),
  ];
  return offers.filter(({ outcomes }) => outcomes.size > 0);
}

function hookOffer(agents: readonly Agent[], { hook, recall, undo, options }: Wishes): Offer {
  const offer: Offer = { name: hook ? 'the hook' : 'recall', plan: new Plan(), outcomes: new Map() };
  for (const { name, hooks } of agents) {
    if (!hooks) continue;
    offer.outcomes.set(hooks.path, `${name}: ${undo ? `${offer.name} is removed` : hooks.nextStep}.`);
    offer.plan.edit(hooks.path, (file) => {
      if (undo) return hook ? removeHooks(file) : setRecall(file, false);
      // `--recall` alone leaves a hook with the store and the rules that it has.
      if (hook || options.length > 0 || needsHooks(file)) addHooks(file, hookCommand(options), recall);
      else setRecall(file, true);
    });
  }
  return offer;
}

function serverOffer(agents: readonly Agent[], { undo, options }: Wishes): Offer {
  const offer: Offer = { name: 'the MCP server', plan: new Plan(), outcomes: new Map() };
  const server = undo ? null : serverCommand(options);
  for (const { name, servers } of agents) {
    const { path, format, lock } = servers;
    offer.outcomes.set(path, `${name}: the MCP server is ${undo ? 'removed' : 'there from its next start on'}.`);
    if (format === 'toml') offer.plan.editAs(TomlFile, path, (file) => setTomlServer(file, server));
    else offer.plan.edit(path, (file) => setJsonServer(file, server), lock);
  }
  return offer;
}
