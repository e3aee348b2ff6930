// Edits to JSON as text, so that all else in a person's file stays byte for byte.

export type JsonPath = readonly (string | number)[];

interface Token {
  word: string;
  start: number;
}

interface Span {
  start: number;
  end: number;
  /** Of an object or an array. `start` is that of the key, where there is one. */
  members: { key: string | number; start: number; value: Span }[];
}

/** `text` must be valid JSON, after any BOM. */
function spansOf(text: string): Span {
  const tokens = /[\s,:]*("[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+)/y;
  const next = (): Token => {
    const word = tokens.exec(text)?.[1] as string;
    return { word, start: tokens.lastIndex - word.length };
  };
  const spanFrom = ({ word: opening, start }: Token): Span => {
    const members: Span['members'] = [];
    if (opening === '{' || opening === '[')
      for (let token = next(); token.word !== '}' && token.word !== ']'; token = next()) {
        const key = opening === '{' ? JSON.parse(token.word) : members.length;
        members.push({ key, start: token.start, value: spanFrom(opening === '{' ? next() : token) });
      }
    return { start, end: tokens.lastIndex, members };
  };
  return spanFrom(next());
}

/** Of a repeated key the last counts. */
function spanAt(text: string, path: JsonPath): Span | undefined {
  let span: Span | undefined = spansOf(text);
  for (const step of path) span = span?.members.findLast(({ key }) => key === step)?.value;
  return span;
}

const splice = (text: string, start: number, end: number, piece: string): string =>
  text.slice(0, start) + piece + text.slice(end);

export function textAt(text: string, path: JsonPath): string | undefined {
  const span = spanAt(text, path);
  return span && text.slice(span.start, span.end);
}

export function isEmptyAt(text: string, path: JsonPath): boolean {
  return spanAt(text, path)?.members.length === 0;
}

/** Puts `json` in place of the value that is there. */
export function replaceAt(text: string, path: JsonPath, json: string): string {
  const { start, end } = spanAt(text, path) as Span;
  return splice(text, start, end, json);
}

/** Adds a last member to the object or array at `path`, laid out like its neighbours. An array's has no key. */
export function appendAt(text: string, path: JsonPath, key: string | null, value: unknown): string {
  const { start, end, members } = spanAt(text, path) as Span;
  const last = members.at(-1);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const lineAt = (at: number): string => text.slice(text.lastIndexOf('\n', at) + 1, at);
  const indentAt = (at: number): string => /^[ \t]*/.exec(lineAt(at))?.[0] ?? '';
  const label = key === null ? '' : `${JSON.stringify(key)}: `;
  const laidOut = (indent: string): string =>
    `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', lineEnd + indent);
  if (!last) return splice(text, start + 1, end - 1, laidOut(indentAt(start) + step) + lineEnd + indentAt(start));
  const hasOwnLine = lineAt(last.start).trim() === '';
  const piece = hasOwnLine ? laidOut(indentAt(last.start)) : ` ${label}${JSON.stringify(value)}`;
  return splice(text, last.value.end, last.value.end, `,${piece}`);
}

/** The reverse of `appendAt`, for any member. */
export function removeAt(text: string, path: JsonPath): string {
  const { start, end, members } = spanAt(text, path.slice(0, -1)) as Span;
  const index = members.findLastIndex(({ key }) => key === path.at(-1));
  const [before, member, after] = [members[index - 1], members[index], members[index + 1]];
  if (!member) return text;
  if (before) return splice(text, before.value.end, member.value.end, '');
  return after ? splice(text, member.start, after.start, '') : splice(text, start + 1, end - 1, '');
}
