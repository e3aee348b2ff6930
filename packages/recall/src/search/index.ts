export { PASSAGE_KINDS as SEARCH_KINDS, type PassageKind as SearchKind } from '@memscribe/store/query/search';
export { remarksOn } from './remarks.ts';
export type { Hit, HitSession, SearchOptions, SearchResult } from './results.ts';
export { search } from './search.ts';
