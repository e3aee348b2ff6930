import type { Span } from './find-secrets.ts';
import { MARKER, markerOf } from './marker.ts';

/** `text` with a marker for each line of each span. A marker that is there already, or a kept string, stays. */
export function replaceSpans(text: string, spans: Span[], keep: ReadonlySet<string>): string {
  if (spans.length === 0) return text;
  const secrets = spans.filter(({ start, end }) => end > start && !keep.has(text.slice(start, end)));
  if (secrets.length === 0) return text;
  // Markers join in as spans, so that one which a secret touches goes whole, and is never cut in two.
  const markers = Array.from(text.matchAll(MARKER), ({ 0: marker, 1: label = '', index }) => {
    return { start: index, end: index + marker.length, label, rank: Number.NEGATIVE_INFINITY };
  });
  let result = '';
  let done = 0;
  for (const { start, end, label } of merge([...markers, ...secrets])) {
    result += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, markerOf(label));
    done = end;
  }
  return result + text.slice(done);
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else
      merged[merged.length - 1] = {
        ...(span.rank < last.rank ? span : last),
        start: last.start,
        end: Math.max(last.end, span.end),
      };
  }
  return merged;
}
