export const LONGEST_MEMOIZED = 64;
const MOST_MEMOIZED = 5000;

/** Remembers the results for short texts, of which a log repeats a few very often. */
export function memoize<Result extends string | null>(judge: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    const remembered = known.get(text);
    if (remembered !== undefined) return remembered;
    if (text.length > LONGEST_MEMOIZED) return judge(text);
    if (known.size === MOST_MEMOIZED) known.clear();
    // A copy, since a slice would keep its whole record alive.
    const copy = text.split('').join('');
    const result = judge(copy);
    known.set(copy, result);
    return result;
  };
}
