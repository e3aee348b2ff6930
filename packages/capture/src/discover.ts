import { homedir } from 'node:os';
import type { Adapter, DiscoveryConfig, LogHandle } from '@memscribe/core';
import { createDiskPort, type DiskListener, SqliteReader } from '@memscribe/sources';
import { ADAPTERS } from './registry.ts';

export interface DiscoverOptions extends Partial<DiscoveryConfig>, DiskListener {
  adapters?: readonly Adapter[];
}

/** The logs of every tool, by tool and then by path. By default those of this user. */
export async function discoverLogs(options: DiscoverOptions = {}): Promise<LogHandle[]> {
  const { home = homedir(), env = process.env, adapters = ADAPTERS, onFailure } = options;
  // A tool may keep a session both in a database and in a file, and only the database can tell.
  const databases = new SqliteReader();
  const port = options.port ?? { ...createDiskPort(options), query: databases.query.bind(databases) };
  const logsOf = (adapter: Adapter): Promise<LogHandle[]> =>
    adapter.discover({ home, env, port }).catch((error) => {
      if (!onFailure) throw error;
      onFailure(error);
      return [];
    });
  try {
    return (await Promise.all(adapters.map(logsOf))).flat();
  } finally {
    databases.close();
  }
}
