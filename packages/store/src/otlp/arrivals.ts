import type { Redactor } from '@memscribe/capture/staged';
import {
  bodyUnits,
  countOfItems,
  type Export,
  identityOf,
  type Moment,
  momentOf,
  RequestError,
  type Route,
  routeOf,
} from '@memscribe/capture/telemetry';
import { type JsonObject, LIMITS, nestsTooDeep } from '@memscribe/core';
import { digestOf } from '../records/digests.ts';

/** A redacted log record, span or metric. */
export interface Arrival {
  text: string;
  moment: Moment;
  digest: string;
  /** What it counts for if it is rejected. */
  items: number;
  /** It was stored in another session, and has been taken out of that. */
  isMoved?: true;
}

export type RoutedArrival = Arrival & Route;

/** A body of empty records, or of many below one large resource, is far more than its bytes. */
const MOST_RECORDS = 50_000;
const MOST_CHARACTERS = 48_000_000;

export function arrivalOf(text: string, unit: JsonObject = JSON.parse(text)): Arrival {
  return { text, moment: momentOf(unit), digest: digestOf(identityOf(unit)), items: countOfItems(unit) };
}

/** All of a request or nothing. */
export function arrivalsOf({ body, encoding }: Export, redactor: Redactor): RoutedArrival[] {
  const texts: string[] = [];
  let size = 0;
  for (const unit of bodyUnits(body, encoding)) {
    if (typeof unit === 'string')
      throw new RequestError(400, `the body is no OTLP in ${encoding}, or has over ${LIMITS.values} values`);
    if (nestsTooDeep(unit)) throw new RequestError(400, `a record nests deeper than the limit of ${LIMITS.nesting}`);
    const text = JSON.stringify(unit);
    size += text.length;
    if (texts.push(text) > MOST_RECORDS || size > MOST_CHARACTERS)
      throw new RequestError(
        413,
        `a request is limited to ${MOST_RECORDS} records of ${MOST_CHARACTERS} characters in all`,
      );
  }
  return texts.flatMap((sent) => {
    const text = redactor.json(sent);
    const unit: JsonObject = JSON.parse(text);
    const route = routeOf(unit);
    return route ? { ...arrivalOf(text, unit), ...route } : [];
  });
}
