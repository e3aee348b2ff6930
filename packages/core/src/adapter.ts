import type { CaptureEvent, Continues, EventBody, FileChange, Project } from './contract.ts';
import type { JsonObject } from './json.ts';
import type { ContainerPort, DiscoveryConfig, Hints, LogHandle, ReadPort } from './ports.ts';
import type { Support } from './support.ts';

/**
 * All that is known of one tool's logs. The record driver owns sequence numbers, ids, `raw`, repeats and damage.
 *
 * `State` is plain data (JSON values, `Map` and `Set`) that is saved unredacted: ids and counters, never text.
 */
export interface Adapter<State = unknown> {
  /** The `source` of its events, in snake case. */
  readonly source: string;
  /** Its formats and what each can show. Without it, the conformance suite asks for every scenario. */
  readonly support?: Support;
  /** Key paths into a record that never leave, even with redaction off. They are gone before `toEvents`. */
  readonly privateFields?: readonly (readonly string[])[];
  /** How to read the tool's logs that are not append-only JSON Lines. */
  readonly container?: Container;
  /** What the store needs beyond one log's events. */
  readonly archive?: ArchiveFacts;

  /** The tool's logs on this machine, sorted by path. */
  discover(config: DiscoveryConfig): Promise<LogHandle[]>;
  hints?(path: string, port: ReadPort): Promise<Hints>;
  /** The variant that wrote `record`, or `null` where it could be another tool's. */
  schemaFingerprint(record: JsonObject): string | null;

  /**
   * What tells this log from the other logs of its session. The first record with a key opens the log, and those
   * before it wait for it. So a record that can give a node must have a key.
   */
  streamKey(record: JsonObject): string | null;
  /** `opening` is empty where no record has a key. */
  createState(opening: JsonObject, hints: Hints): State;
  /** Whose record this is. A record that cannot be decoded is located as an empty one. */
  locate(record: JsonObject, state: State): RecordPlace;
  /** What the record says. It is not called for a repeat; giving nothing makes the record `unknown`. */
  toEvents(record: JsonObject, context: ReadContext<State>): EventBody[];

  /**
   * Whether the record is of a known type and can give no node. Where only nodes are wanted, it is then not read, so
   * a yes must leave in `state` all that later nodes need of it. When in doubt, say no.
   */
  isQuiet?(record: JsonObject, calls: ReadonlyMap<string, OpenCall>, state: State): boolean;

  /** The record without the vendor's prompts, for a fixture. It must still give the same kinds of event. */
  withoutVendorText?(record: JsonObject): JsonObject;
}

export interface ArchiveFacts {
  /** For a tool whose forks copy history without marking it: what an event and its copy share, and no other. */
  copyKey?(event: CaptureEvent): string | null;
  /** The tool marks each copy as `metadata`, but not whose it is. No other event is then taken for a copy. */
  readonly marksCopies?: boolean;
  /** The session that a copied record still names as its own, if any. */
  originOf?(record: JsonObject): string | null;
  /** The record's place in the count that `continues.ordinal` refers to. */
  ordinalOf?(record: JsonObject): number | null;
  /** Above 0 for a variant that is a poorer account of a session. It counts only where none of a lower rank is stored. */
  standInRank?(variant: string): number;
  /** The name that a record gives its session. It is asked of those that give `metadata` of one of the `types`. */
  readonly titles?: { types: ReadonlySet<string>; read(record: JsonObject): Title | null };
  /** The words of the tool's own command that takes a session up again. */
  resumeCommand?(sessionId: string, variant: string): string[] | null;
}

export interface Title {
  text: string;
  /** A person gave it, so none that the tool makes up replaces it. */
  isChosen: boolean;
}

/** A document, database or mutation log. It is read whole each time, and its ids tell what is new. */
export interface Container {
  /** Whether the file is one. `head` is its first 64 KiB; a database is told by its tables, through `port`. */
  matches(head: Uint8Array, path: string, port: ContainerPort): boolean;
  /**
   * It also takes a file that does not match, if the caller names the tool and no line opens a log. For a container
   * that leaves out private text, which reading line by line would let through.
   */
  readonly takesDamaged?: boolean;
  /**
   * The tool's own units (messages, rows) in a fixed order. A string is the text of a unit, and is read as a line of
   * JSON Lines would be, so a damaged one is kept. An exception ends the log with an `unknown` event.
   */
  records(path: string, port: ContainerPort, head: Uint8Array): AsyncIterable<JsonObject | string>;
}

export interface RecordPlace {
  session: SessionFacts;
  /** The tool's own id. A record with the id and the timestamp of an earlier one is a repeat. */
  id: string | null;
  parent_id: string | null;
  timestamp: string | null;
  /** What the record says of the project. What it leaves out or `null` stays as it was. */
  project?: Partial<Project>;
  /** The session of this log whose project it shares, so that the adapter need not keep that text in its state. */
  projectOf?: string | null;
}

/** The driver makes a `session_start` of these when a session first appears. */
export interface SessionFacts {
  /** `null` where the log does not name its session. */
  id: string | null;
  variant: string;
  tool_version: string | null;
  parent_session_id: string | null;
  parent_call_id: string | null;
  continues: Continues | null;
}

export interface ReadContext<State> {
  readonly state: State;
  readonly sessionId: string;
  /** The id of the record's main event. */
  readonly eventId: string;
  readonly cwd: string | null;
  /**
   * The session's calls that await their result, by call id. They are redacted when saved, and their edits become
   * `unconfirmed` if the log ends first.
   */
  readonly calls: Map<string, OpenCall>;
}

export interface OpenCall {
  name: string;
  edits?: FileChange[];
  questions?: Question[];
  /** It runs a git command that can make a commit. */
  mayCommit?: boolean;
}

export interface Question {
  id: string | null;
  text: string;
  options: string[];
}
