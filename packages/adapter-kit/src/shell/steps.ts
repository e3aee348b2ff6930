// Which commands of a script that succeeded are sure to have run.
import { type Command, ScriptReader } from './commands.ts';

export interface Step extends Command {
  hasRun: boolean;
}

const OPENING = ['if', 'while', 'until', 'for', 'select', '{'];
const CLOSING = ['fi', 'done', '}'];
const KEYWORDS = [...OPENING, ...CLOSING, 'then', 'elif', 'else', 'do', '!', 'time'];
/** After these there is no telling what runs, or what a name means. */
const OBSCURING = ['case', 'function', 'coproc', 'alias', 'exec', 'return', 'exit'];
/** They fail as rarely as the write itself, and say so as it does. */
const PREPARING = ['cd', 'mkdir', 'cat', 'tee'];

export function stepsOf(script: string): Step[] {
  const { commands, isWhole } = new ScriptReader(script).read();
  const steps: Step[][] = [];
  let list: Step[] = [];
  let depth = 0;
  for (const [index, command] of commands.entries()) {
    const start = command.words.findIndex(({ raw }) => !KEYWORDS.includes(raw));
    const words = start < 0 ? [] : command.words.slice(start);
    const isPlain = depth === 0 && start === 0;
    for (const { raw } of command.words.slice(0, command.words.length - words.length))
      depth += Number(OPENING.includes(raw)) - Number(CLOSING.includes(raw));
    depth += Number(command.end === '(') - Number(command.end === ')');
    const definesFunction = command.end === '(' && words.length > 0;
    if (depth < 0 || definesFunction || (OBSCURING.includes(words[0]?.raw ?? '') && !isFailure({ ...command, words })))
      break;
    list.push({ ...command, words, hasRun: isPlain });
    if (depth > 0 || (command.end !== ';' && command.end !== '&')) continue;
    steps.push(judged(list, isWhole && index === commands.length - 1));
    list = [];
  }
  return steps.flat();
}

/** `exit 1`, which a script that succeeded did not reach. */
export const isFailure = ({ words: [name, code] }: Command): boolean =>
  name?.raw === 'exit' && /^[1-9]\d?$/.test(code?.raw ?? '');

/** A script's status is that of its last list. In an earlier one, what stands after `&&` may have been passed over. */
function judged(list: readonly Step[], isLast: boolean): Step[] {
  const hasSucceeded = isLast && list.every(({ end }) => end !== '||');
  let isReached = list.at(-1)?.end !== '&';
  return list.map((step) => {
    const hasRun = step.hasRun && isReached;
    isReached &&= hasSucceeded || (hasRun && step.end !== '||' && PREPARING.includes(step.words[0]?.raw ?? ''));
    return { ...step, hasRun };
  });
}
