// As much of the shell's syntax as it takes to find here-documents. Reading stops at anything else.

export interface Word {
  raw: string;
  /** Null where the shell would expand it. */
  value: string | null;
}

interface Redirect {
  /** With its descriptor: `>`, `2>&`, `<<-`. */
  operator: string;
  /** A here-document's is its text. Null where the shell would expand it. */
  target: string | null;
}

export interface Command {
  words: Word[];
  redirects: Redirect[];
  /** The operator after it. A line end is `;`. */
  end: string;
}

interface Awaited {
  redirect: Redirect;
  delimiter: Word;
}

const BLANKS = /(?:[ \t]|\\\n){0,1000}(?:#[^\n]*)?/y;
const REDIRECT = /\d?(?:<<[<-]?|[<>]&|>[>|]|<>|[<>])|&>>?/y;
const OPERATOR = /&&|\|\||\|(?!&)|;(?![;&])|\((?!\()|[&)\n]/y;
/** Text, an escape, or an expansion that can hide no quote, no comment and no here-document. */
const UNQUOTED = /[^ \t\n'"`$\\;&|<>()]+|'[^']*'|\\.|\$\([^()'"`<#\\\n]*\)|\$\{[^{}'"`$\\\n]*\}|\$(?![({['"])/sy;
const QUOTED = /[^"`$\\]+|\\.|\$\([^()'"`<#\\\n]*\)|\$\{[^{}'"`$\\\n]*\}|\$(?![({[])/sy;
const PATTERN = /^[~=]|[*?[{]/;
const EXPANDS = /`|\$\S|\\[$\\]/;
const MOST_PIECES = 20_000;

export class ScriptReader {
  readonly #script: string;
  #at = 0;
  #pieces = 0;

  constructor(script: string) {
    this.#script = script;
  }

  /** The commands of the lines that could be read, and whether those are all. */
  read(): { commands: Command[]; isWhole: boolean } {
    const commands: Command[] = [];
    while (this.#at < this.#script.length) {
      const line = this.#line();
      if (!line) return { commands, isWhole: false };
      commands.push(...line);
    }
    return { commands, isWhole: true };
  }

  /** With the lines that continue it, and its here-documents. */
  #line(): Command[] | null {
    const commands: Command[] = [];
    const awaited: Awaited[] = [];
    let command: Command = { words: [], redirects: [], end: ';' };
    while (this.#take(BLANKS) !== null) {
      const operator = this.#take(REDIRECT);
      const end = operator ? null : this.#at === this.#script.length ? '\n' : this.#take(OPERATOR);
      if (end === null) {
        if (operator) this.#take(BLANKS);
        const word = this.#word();
        if (!word) return null;
        const redirect = { operator: operator ?? '', target: word.value };
        if (operator) command.redirects.push(redirect);
        else command.words.push(word);
        if (/^\d?<<-?$/.test(redirect.operator)) awaited.push({ redirect, delimiter: word });
        continue;
      }
      const last = commands.at(-1)?.end ?? ';';
      const isEmpty = command.words.length + command.redirects.length === 0 && last !== ')';
      if (end !== '\n' || !isEmpty) commands.push({ ...command, end: end === '\n' ? ';' : end });
      command = { words: [], redirects: [], end: ';' };
      if (end !== '\n') continue;
      if (!awaited.splice(0).every((each) => this.#body(each))) return null;
      if (!isEmpty || !['&&', '||', '|'].includes(last)) return commands;
    }
    return null;
  }

  #word(): Word | null {
    const start = this.#at;
    let [value, isLiteral, isQuoted] = ['', true, false];
    for (;;) {
      if (this.#script[this.#at] === '"' && ++this.#pieces < MOST_PIECES) {
        isQuoted = !isQuoted;
        this.#at++;
        continue;
      }
      const piece = this.#take(isQuoted ? QUOTED : UNQUOTED);
      if (piece === null) break;
      if (piece[0] === '\\')
        value += isQuoted && !/[$`"\\\n]/.test(piece[1] ?? '') ? piece : piece.slice(1).replace('\n', '');
      else if (piece[0] === "'" && !isQuoted) value += piece.slice(1, -1);
      else {
        value += piece;
        isLiteral &&= piece[0] !== '$' && (isQuoted || !PATTERN.test(piece));
      }
    }
    const isEnded = /^[ \t\n;&|<>()]?$/.test(this.#script.charAt(this.#at));
    if (isQuoted || !isEnded || this.#at === start) return null;
    return { raw: this.#script.slice(start, this.#at), value: isLiteral ? value : null };
  }

  /** False where its end is not found for sure, as in a command that the log has cut. */
  #body({ redirect, delimiter }: Awaited): boolean {
    const isQuoted = /['"\\]/.test(delimiter.raw);
    let text = '';
    while (this.#at < this.#script.length) {
      const end = this.#script.indexOf('\n', this.#at);
      const whole = this.#script.slice(this.#at, end < 0 ? undefined : end);
      const line = redirect.operator.endsWith('-') ? whole.replace(/^\t+/, '') : whole;
      this.#at = Math.min(this.#at + whole.length + 1, this.#script.length);
      if (line === delimiter.value) {
        redirect.target = isQuoted || !EXPANDS.test(text) ? text : null;
        return true;
      }
      if (!isQuoted && line.endsWith('\\')) return false;
      text += `${line}\n`;
    }
    return false;
  }

  #take(pattern: RegExp): string | null {
    if (++this.#pieces > MOST_PIECES) return null;
    pattern.lastIndex = this.#at;
    const [text = null] = pattern.exec(this.#script) ?? [];
    this.#at += text?.length ?? 0;
    return text;
  }
}
