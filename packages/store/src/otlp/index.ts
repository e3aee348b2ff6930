import type { OtlpServer, ServerOptions } from '@memscribe/capture/telemetry';
import type { Store } from '../open-store.ts';

/** Listens for OTLP/HTTP and stores what comes. Its code is loaded here, so that no other command pays for it. */
export async function receiveTelemetry(store: Store, options: ServerOptions = {}): Promise<OtlpServer> {
  return (await import('./receiver.ts')).startReceiver(store, options);
}
