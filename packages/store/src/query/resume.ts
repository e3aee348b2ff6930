import { adapterOf, type Store } from '../open-store.ts';
import type { Session } from './sessions.ts';
import { shownText } from './shown.ts';

/** How the tool itself takes a session up again. */
export interface Resume {
  words: string[];
  /** Where to run them. */
  cwd: string | null;
  /** Both, quoted for a POSIX shell. */
  command: string;
}

/** Any other id is not one that a tool gave, and could pass for an option or a path. */
const PLAIN_ID = /^\w[\w.-]*$/;
/** Nor can a folder pass for an option, or hide a part of itself. */
const PLAIN_FOLDER = /^(?:\/|[A-Za-z]:[\\/])[^\p{Cc}\p{Cf}\p{Zl}\p{Zp}]*$/u;

export function resumeOf(store: Store, session: Session): Resume | null {
  const { source, session_id, variant, parent_session_id, cwd: folder } = session;
  if (parent_session_id !== null || !PLAIN_ID.test(session_id)) return null;
  const words = adapterOf(store, source).archive?.resumeCommand?.(session_id, variant);
  if (!words) return null;
  const cwd = folder !== null && PLAIN_FOLDER.test(folder) ? shownText(store, folder) : null;
  return { words, cwd, command: `${cwd === null ? '' : `cd ${quoted(cwd)} && `}${words.map(quoted).join(' ')}` };
}

/** In fish a backslash escapes a quote or another backslash even between single quotes, so those stand outside. */
function quoted(word: string): string {
  if (/^[\w./=:-]+$/.test(word)) return word;
  return `'${word.replace(/'|\\(?=['\\]|$)/g, (sign) => `'\\${sign}'`)}'`;
}
