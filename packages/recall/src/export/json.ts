import { canonicalJson } from '@memscribe/core';

/** The key of our own data, where a format wants one like a reversed domain. */
export const NAMESPACE = 'dev.memscribe';

/** Keys are sorted. What could command a terminal, and JSON would leave as it is, is escaped too. */
export function jsonOf(value: unknown): string {
  return canonicalJson(value).replace(
    /[\x7f-\x9f\u2028-\u202E\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** For a member that is left out where it would be empty. */
export function some<Value extends object>(value: Value): Value | undefined {
  return Object.values(value).some((member) => member !== undefined) ? value : undefined;
}

/** The same order in every locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
