// About what kind of thing. A decision outlasts its task, so it is about what the project is built from or lives by.
import { words } from './markers.ts';

const list = (text: string): string[] => text.split(/\s+/);

/** How a screen looks. Such wishes are the task itself. */
const APPEARANCE = words(
  ...list(`animations? backgrounds? bg-\\w+ blue bold borders? buttons? cards? charts? click colou?rs? columns? dark dialogs?
    display(?:ed)? dropdowns? fonts? footers? gray green grey headers? hover icons? images? labels? layout legends? logos?
    margins? menus? modals? padding pages? panels? popups? px red rows? screens? scroll show(?:n|ing)? sidebar spacing tabs?
    titles? tooltips? visible white width`),
);
/** The agent's own means, and the steps of this one task. A file such as `SKILL.md` is the project's. */
const PROCEDURE = new RegExp(
  `${words(...list('(?:sub-?)?agents? branch(?:es)? guess mcps? options? plans? recommendations? research skills? suggestions? your'), '(?:step|phase|point|item) \\d{1,2}').source}(?!\\.\\w)`,
  'i',
);
/** Words by which something is wanted for the moment, or as a means to find something out. */
const PASSING = words(
  'yet',
  'right now',
  '(?:next|first)(?=[.,!]|$)',
  'for (?:example|reference)',
  'as (?:an? )?(?:\\w{1,20} )?(?:example|reference|guidance|guide|template)',
  'to (?:check|confirm|debug|dig|find|fix|generate|inspect|investigate|look|read|review|search|see|trace|verify)',
);
/** Kinds of thing that a project is built from. */
const BUILDING_BLOCK = words(
  ...list(`abstractions? algorithm apis? approach architecture backend conventions? database db dependency engine formats?
    framework hash(?:es|ing)? layer librar(?:y|ies) lib modules? naming packages? pattern plugins? protocol runtime scale
    schema sdk standard storage strategy system`),
);
/** A phrase that opens with one of these points at something in the conversation, or describes instead of naming. */
const NO_NAME = new RegExp(
  `^(?:${words(...list('a all an any both each either first his it its last less more my next one other our same second some something that the their them these this those what whatever when which your if to in on for as with main master')).source}|https?:|v?[\\d#@/$-]|\\w\\W{0,2}$)`,
  'i',
);

export const isAboutAppearance = (text: string): boolean => APPEARANCE.test(text);
export const isAboutProcedure = (text: string): boolean => PROCEDURE.test(text);
export const isPassing = (text: string): boolean => PASSING.test(text);

/** Whether a noun phrase says what kind of thing it is: "the zod library". */
export function namesBuildingBlock(phrase: string): boolean {
  return (
    BUILDING_BLOCK.test(phrase) && !/^(?:this|that|these|those|the (?:same|first|second|other|\w+$))/i.test(phrase)
  );
}

/** Whether it is that, or a name: "Postgres", "camelCase". */
export function namesTechnology(phrase: string): boolean {
  return (
    namesBuildingBlock(phrase) || (!NO_NAME.test(phrase) && !phrase.includes('(') && phrase.split(' ').length <= 3)
  );
}
