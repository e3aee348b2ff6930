import { MOST_WORDS } from './query.ts';
import type { SearchResult } from './results.ts';

/** How the answer differs from what was asked. It holds no text of a transcript or of the query. */
export function remarksOn({ matched, ranked, ignored_words, is_query_cut }: SearchResult): string[] {
  return [
    is_query_cut && `only the start of the query was used, at most ${MOST_WORDS} words`,
    ignored_words.length > 0 && 'words such as "the" were left out, as PostgreSQL does not index them',
    matched === 'any' && 'nothing has all the words, so these hits have any of them',
    ranked === 'latest' && 'there are thousands of matches, so these are the best of the latest sessions',
  ].filter((remark) => remark !== false);
}
