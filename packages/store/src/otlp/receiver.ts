import { type OtlpServer, type ServerOptions, serveOtlp } from '@memscribe/capture/telemetry';
import type { Store } from '../open-store.ts';
import { settle } from '../relate/settle.ts';
import { oweScrub } from '../tables/facts.ts';
import { arrivalsOf } from './arrivals.ts';
import { bySession } from './by-session.ts';
import { addToSession } from './session-log.ts';

const REJECTED = 'a session was left out: it does not name a folder that "exclude" and "share" let in';

/** Each request is one transaction. */
export function startReceiver(store: Store, options: ServerOptions): Promise<OtlpServer> {
  return serveOtlp(options, async (request) => {
    const arrivals = arrivalsOf(request, store.rules.redactor);
    if (arrivals.length === 0) return null;
    const count = await store.engine.write(async (sql) => {
      let rejected = 0;
      for (const [session, own] of await bySession(sql, arrivals)) {
        const refusal = await addToSession(sql, store, session, own);
        if (refusal && own.some(({ isMoved }) => isMoved)) await oweScrub(sql);
        if (refusal === 'policy') for (const { items, isMoved } of own) rejected += isMoved ? 0 : items;
      }
      return rejected;
    });
    // The request is safe by now, and the next one or a sync does what is left.
    await settle(store).catch((error) => options.onProblem?.(error.message));
    return count > 0 ? { count, message: REJECTED } : null;
  });
}
