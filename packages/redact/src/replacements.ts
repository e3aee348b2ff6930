// An edit can put a secret in place of a placeholder, while the name that would give it away stays in the file.
import { isSecretValue } from './values.ts';
import { isGenerated } from './words.ts';

/** The keys under which editing tools take what goes and what comes. */
export const REPLACEMENT_KEYS: readonly string[] = ['old_string', 'new_string', 'oldString', 'newString'];

const ONE_WORD = /^[\w+/=!#$%&*@^~-]{12,500}$/;
/** A commit, a digest or a UUID. */
const HASH_OR_ID = /^(?:[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\d-]+)$/i;

/** Whether all of a replacement is one word that nobody would make up. */
export function isBareSecret(text: string): boolean {
  if (!ONE_WORD.test(text) || HASH_OR_ID.test(text) || !isGenerated(text, 12)) return false;
  // Slugs, paths and class names are short pieces.
  return /[A-Za-z\d]{12}/.test(text) && isSecretValue('secret', text, 'bare');
}
