import type { Adapter } from '@memscribe/core';
import { container } from './container.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type OtelState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';

export { requestUnits } from './containers/request.ts';
export {
  bodyUnits,
  compareMoments,
  countOfItems,
  identityOf,
  type Moment,
  momentOf,
  type Route,
  routeOf,
} from './received.ts';

/**
 * What agents export through OpenTelemetry. docs/formats/otel.md says what it follows. Its private fields are no paths
 * of keys, so the container leaves them out.
 */
export const otel: Adapter<OtelState> = {
  source: SOURCE,
  support,
  container,
  // An agent's own log has all that its telemetry has of the conversation, and more.
  archive: { standInRank: () => 3 },
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
};
