/** A form of words that settles something. Ids are stable, since stored decisions name them. */
export interface DecisionRule {
  id: string;
  /** Every match holds one of these, in lower case. Without one the pattern is not tried, and so not compiled. */
  cues: readonly string[];
  /** Matches from the start of a clause. Its groups `chosen` and `rejected` mark where each option begins. */
  pattern: RegExp;
  isBan: boolean;
  /**
   * What it must be about. `technology`: its option names one. `building block`: the option also says what
   * kind of thing it is. `project`: anything but looks and this task's
   * procedure. `anything`: the words themselves say that it lasts.
   */
  topic: 'technology' | 'building block' | 'project' | 'anything';
  fires: string;
  nearMiss: string;
}

const ADVERB = '(?:(?:actually|definitely|generally|instead|just|now|only|really|simply|still) ){0,2}';
/** Who commits: "let's", "we will", "I want to"; or nobody, in a command. */
const WE_WILL = `(?:let's |let us |we'll |we (?:will|should|must|want to|are going to) |we're going to |I (?:do )?(?:want|would like|prefer) (?:us )?to |I'd like to |I'd |I would )${ADVERB}`;
/** The same after what it is for, or what it replaces: "for mail use …", "instead of cron use …". */
const FRONTED = '(?:for|instead of) (?:(?!you |can |could )\\S{1,40} ){1,6}?';
const COMMAND = `(?:${FRONTED})?(?:${WE_WILL})?`;
/** A subject of a few words that points at nothing in the conversation. */
const GENERAL_SUBJECT = '(?!(?:it|this|that|these|those|they)\\b)(?:\\S{1,40} ){1,7}?';
const DO_NOT = "(?:don't|do not)";
/** Verbs in their base form that say how work is done. Without one, "always" and "never" begin a bug report. */
const VERB =
  '(?:add|allow|avoid|build|call|change|check|commit|create|delete|edit|ensure|expose|follow|force|hard-?code|import|include|install|introduce|keep|log|make|merge|modify|name|pin|prefer|push|put|rebase|rely|remove|return|run|skip|squash|store|test|touch|update|use|validate|write)';

/** "No more …" of these reports a cure. */
const TROUBLE = '(?:bugs|crashes|errors|exceptions|failures|issues|leaks|problems|timeouts|warnings)';

const form = (source: string): RegExp => new RegExp(`^(?:${source.replaceAll("'", "['’]?")})`, 'i');
const CHOSEN = '(?<chosen>\\S.*)';
const REJECTED = '(?<rejected>\\S.*)';

export const DECISION_RULES: readonly DecisionRule[] = [
  {
    id: 'never',
    cues: ['ever'],
    pattern: form(`(?:${WE_WILL}|we |you (?:should|must) )?(?:never(?: ever)?|${DO_NOT} ever) ${VERB} ${REJECTED}`),
    isBan: true,
    topic: 'anything',
    fires: 'Never add lodash to this repo.',
    nearMiss: 'Never mind, it never loads.',
  },
  {
    id: 'must-never',
    cues: ['ever', 'must not', 'shall not', 'not allowed', 'forbidden', 'banned', 'be no'],
    pattern: form(
      `${GENERAL_SUBJECT}(?:(?:should|must|shall) never|never should|must not|shall not|(?:is|are) (?:not allowed|forbidden|banned)|should(?:n't| not) (?:\\S{1,40} ){0,5}ever)\\b|there (?:must|should) be no ${REJECTED}|(?:\\S{1,40} ){0,12}?it(?:'s| is) (?:not allowed|forbidden) to `,
    ),
    isBan: true,
    topic: 'project',
    fires: 'Handlers must never touch the database.',
    nearMiss: 'This should never happen.',
  },
  {
    id: 'no-more',
    cues: ['no more'],
    pattern: form(`no more (?!than|questions|changes|(?:\\w{1,20} )?${TROUBLE}|.{0,80} (?:after|since) )${REJECTED}`),
    isBan: true,
    topic: 'project',
    fires: 'No more default exports.',
    nearMiss: 'There are no more errors.',
  },
  {
    id: 'do-not-use',
    cues: ['t use', 'avoid ', 'stop using', 'want to use'],
    pattern: form(
      `(?:(?:we |you )?(?:${DO_NOT}|should(?:n't| not)) use|let's not use|${COMMAND}(?:avoid (?:using|to use)|stop using)|I ${ADVERB}${DO_NOT} want to use) ${REJECTED}`,
    ),
    isBan: true,
    topic: 'technology',
    fires: "We shouldn't use console.log.",
    nearMiss: "Don't use that one.",
  },
  {
    // What "we" must not do binds the project. What "it" should not do is a bug report.
    id: 'we-do-not',
    cues: ['we '],
    pattern: form(
      `we ${ADVERB}(?:should(?:n't| not)|won't|will not) (?!(?:have|need|see|get|know|say|mention|be able)\\b)\\w{2,20} (?!(?:it|this|that|them)\\b)\\S`,
    ),
    isBan: true,
    topic: 'project',
    fires: "We shouldn't store raw passwords.",
    nearMiss: "We shouldn't remove it.",
  },
  {
    id: 'want-none',
    cues: ['any '],
    pattern: form(`(?:I|we) ${ADVERB}${DO_NOT} want (?:to have )?any (?:more )?${REJECTED}`),
    isBan: true,
    topic: 'project',
    fires: "I don't want any global state.",
    nearMiss: "I don't want any padding.",
  },
  {
    id: 'should-not-have',
    cues: ['shouldn', 'should not'],
    pattern: form(`${GENERAL_SUBJECT}should(?:n't| not) (?:have|use|import|depend on|know about|access) ${REJECTED}`),
    isBan: true,
    topic: 'building block',
    fires: 'The domain should not import the database package.',
    nearMiss: 'The list should not have duplicates.',
  },
  {
    id: 'compatibility',
    cues: ['compat', 'legacy', 'support', 'breaking'],
    pattern: form(
      `(?:(?:we|I|you) )?${ADVERB}(?:${DO_NOT} (?:need|have to|care|want|worry)|no need|no(?= back))(?: \\S{1,20}){0,4}? (?:backwards?[ -]?compat|legacy|compatib|to support)|${COMMAND}(?:drop|remove) support for ${REJECTED}|(?:\\S{1,20} ){0,6}breaking changes are (?:fine|ok|allowed)|we ${ADVERB}(?:only|no longer|${DO_NOT}|won't) support`,
    ),
    isBan: false,
    topic: 'anything',
    fires: "We don't need backward compatibility.",
    nearMiss: 'Check backward compatibility.',
  },
  {
    id: 'not-from-now-on',
    cues: ['now on', 'going forward'],
    pattern: form(
      `(?:from now on|going forward),? (?:please |we |you )?(?:never|${DO_NOT}|stop|avoid|no more) (?:using |${VERB} )?${REJECTED}`,
    ),
    isBan: true,
    topic: 'anything',
    fires: "From now on, don't use lodash.",
    nearMiss: 'From now on it never crashes?',
  },
  {
    id: 'from-now-on',
    cues: ['now on', 'going forward', 'as a rule', 'future'],
    pattern: form(
      `(?:from now on|going forward|as a rule)\\b|${COMMAND}${VERB} (?:\\S{1,40} ){1,12}(?:from now on|going forward|in (?:the )?future)\\b`,
    ),
    isBan: false,
    topic: 'anything',
    fires: 'From now on, squash every merge.',
    nearMiss: 'Is it fixed from now on?',
  },
  {
    id: 'always',
    cues: ['always'],
    pattern: form(
      `(?:${WE_WILL}|we |you (?:should|must) |make sure (?:to|you|we) )?always (?:use ${CHOSEN}|${VERB} )|(?:I|we) always want to `,
    ),
    isBan: false,
    topic: 'anything',
    fires: 'Always run the linter before a commit.',
    nearMiss: 'It always crashes on start.',
  },
  {
    id: 'must-always',
    cues: ['should always', 'must always'],
    pattern: form(`${GENERAL_SUBJECT}(?:should|must) always `),
    isBan: false,
    topic: 'project',
    fires: 'Migrations must always be reversible.',
    nearMiss: 'The toolbar should always be visible.',
  },
  {
    id: 'universal',
    cues: ['should ', 'must '],
    pattern: form('(?:all|every) (?:\\S{1,40} ){1,5}?(?:should|must) '),
    isBan: false,
    topic: 'project',
    fires: 'Every endpoint must validate its input.',
    nearMiss: 'All buttons should be blue.',
  },
  {
    id: 'decided',
    cues: ['decided'],
    pattern: form(
      `(?:\\S{1,40} ){0,8}?(?:we|I)(?:'ve| have)? decided (?:(?:to (?:use|go with|keep|switch to)|on) ${CHOSEN}|(?:against|not to use|to drop) ${REJECTED})`,
    ),
    isBan: false,
    topic: 'project',
    fires: 'We decided to use pnpm.',
    nearMiss: "I haven't decided yet.",
  },
  {
    id: 'use-instead',
    cues: ['instead', 'rather than', ' not '],
    pattern: form(`${COMMAND}use (?=(?:\\S{1,60} ){1,6}(?:instead|rather than)|.{1,60}?[,\`] not )${CHOSEN}`),
    isBan: false,
    topic: 'technology',
    fires: 'Use Stripe rather than PayPal for checkout.',
    nearMiss: 'Use green instead of red for the button.',
  },
  {
    id: 'use',
    cues: ['use '],
    pattern: form(
      `(?:(?:${FRONTED})?${WE_WILL}|${FRONTED}|(?:${WE_WILL}|we need to )?(?:change|rewrite|convert|refactor) (?:\\S{1,40} ){1,5}?to )use ${CHOSEN}`,
    ),
    isBan: false,
    topic: 'technology',
    fires: "We'll use Redis for the session cache.",
    nearMiss: "Let's use grep to find the caller.",
  },
  {
    // A bare command mostly tells the agent which tool to pick up, unless it says what kind of thing it means.
    id: 'build-with',
    cues: ['use '],
    pattern: form(`use ${CHOSEN}`),
    isBan: false,
    topic: 'building block',
    fires: 'Use the zod library for validation.',
    nearMiss: 'Use ripgrep here.',
  },
  {
    id: 'use-for',
    cues: ['use '],
    pattern:
      /^[Uu]se (?=(?:[A-Z][\w.+#-]{1,30}|`[^`]{1,40}`) (?:in \S{1,40} )?for |\S{1,40} (?:version |like we |everywhere))(?<chosen>\S.*)/,
    isBan: false,
    topic: 'technology',
    fires: 'Use Redis for the cache.',
    nearMiss: 'Use Google to look it up.',
  },
  {
    id: 'endorse',
    cues: ['like the'],
    pattern: form(`I ${ADVERB}like (?=the (?:\\S{1,30} ){1,3}(?:approach|idea|design)\\b)${CHOSEN}`),
    isBan: false,
    topic: 'project',
    fires: 'I like the outbox approach.',
    nearMiss: 'I like the idea.',
  },
  {
    id: 'retire',
    cues: ['rid of', 'away with', 'retire', 'ditch', 'deprecate'],
    pattern: form(`${COMMAND}(?:get rid of|do away with|retire|ditch|deprecate) ${REJECTED}`),
    isBan: false,
    topic: 'technology',
    fires: 'Get rid of Webpack.',
    nearMiss: 'Get rid of that warning.',
  },
  {
    id: 'by-default',
    cues: ['by default'],
    pattern: form(`${GENERAL_SUBJECT}(?:should|must) be (?:on|off|enabled|disabled|opt-in|private|public) by default`),
    isBan: false,
    topic: 'project',
    fires: 'Telemetry should be off by default.',
    nearMiss: 'It is off by default.',
  },
  {
    id: 'replace-with',
    cues: ['replace '],
    pattern: form(`(?:\\S{1,40} ){0,12}?replace (?:\\S{1,40} ){1,8}?with ${CHOSEN}`),
    isBan: false,
    topic: 'building block',
    fires: 'Replace our parser with the yaml package.',
    nearMiss: 'Replace the comma with a dash.',
  },
  {
    id: 'belongs-in',
    cues: ['should ', 'must ', 'belong'],
    pattern: form(`${GENERAL_SUBJECT}(?:(?:should|must) (?:only |all )?(?:live|be|go|stay)|belongs?) in ${CHOSEN}`),
    isBan: false,
    topic: 'building block',
    fires: 'Validation should live in the service layer.',
    nearMiss: 'The date should be in bold.',
  },
  {
    id: 'here-not-there',
    cues: [', not '],
    pattern: form(
      `${GENERAL_SUBJECT}(?:should|must) (?:be|live|run|happen) (?:\\w{1,20} )?(?:in|at|on|per) (?=[^,]{1,40}, not )${CHOSEN}`,
    ),
    isBan: false,
    topic: 'project',
    fires: 'Retries should happen in the client, not in each caller.',
    nearMiss: 'The logo should be on the left, not the right.',
  },
  {
    id: 'only',
    cues: ['only '],
    pattern: form(
      `(?:\\S{1,80} ){0,20}?(?:(?:we|let's) only|we (?:should|will|must) only|I only want to) (?:allow|build|do|keep|publish|release|ship|support|use) `,
    ),
    isBan: false,
    topic: 'project',
    fires: 'We only publish from tags.',
    nearMiss: 'We only see it on Fridays.',
  },
  {
    id: 'go-with',
    cues: ['go with', 'going with', 'stick ', 'standardi', 'adopt'],
    pattern: form(`(?:${COMMAND}(?:go with|stick (?:with|to)|standardi[sz]e on|adopt)|we're going with) ${CHOSEN}`),
    isBan: false,
    topic: 'technology',
    fires: "Let's go with Postgres.",
    nearMiss: "Let's go with option 2.",
  },
  {
    id: 'switch-to',
    cues: ['switch', 'migrate', 'move'],
    pattern: form(
      `${COMMAND}(?:(?:switch|migrate)(?: [^\\s:,]{1,40}){0,6}?|move(?: from \\S{1,40})?) (?:over )?(?:in)?to (?:using )?${CHOSEN}`,
    ),
    isBan: false,
    topic: 'technology',
    fires: "Let's migrate from Jest to Vitest.",
    nearMiss: 'Switch to the other branch.',
  },
  {
    id: 'prefer',
    cues: ['prefer', 'rather'],
    pattern: form(
      `(?:I|we)(?:'d| would| should)? ${ADVERB}(?:prefer|rather) (?:to )?(?:use )?(?!we |you |I )${CHOSEN}`,
    ),
    isBan: false,
    topic: 'technology',
    fires: 'I prefer composition over inheritance.',
    nearMiss: 'I prefer the second one.',
  },
];
