// `watch` without a store: each node that appears from now on goes to a sink, once.
import { basename } from 'node:path';
import type { OutputOptions, UserRules } from '@memscribe/capture';
import { compileRules } from '@memscribe/capture/staged';
import {
  type CaptureEvent,
  isNode,
  type LogHandle,
  MemscribeError,
  type PreparedNode,
  type Sink,
} from '@memscribe/core';
import { placeOf } from '../projects/places.ts';
import { Policy, type ProjectLists } from '../projects/policy.ts';
import { type Follower, Following, type FollowOptions, signatureOf } from './follow.ts';
import { NodeReader } from './node-reader.ts';
import { type Outset, outsetOf } from './outset.ts';

interface StreamOptions extends FollowOptions, Pick<ProjectLists, 'exclude'> {
  rules?: UserRules | undefined;
}

/** How much is read at the start, so that its nodes are known by their ids. */
const KNOWN_LOGS = 100;
const KNOWN_BYTES = 16 * 1024 * 1024;
/** Each holds its log's state. One that was let go reads its log again. */
const MOST_READERS = 64;

/** Until the signal. */
export function streamNodes(sink: Sink, options: StreamOptions): Promise<void> {
  return new Following(new NodeStream(sink, options), options).run();
}

/** A log keeps it when it is archived, compressed or converted. */
const nameOf = ({ source, path }: LogHandle): string =>
  `${source} ${basename(path).replace(/\.jsonl?(?:\.zst)?$/, '')}`;

class NodeStream implements Follower {
  readonly #sink: Sink;
  readonly #options: StreamOptions;
  readonly #output: OutputOptions;
  readonly #policy: Policy;
  readonly #began: number = Date.now();
  /** By path, and by name for those that have gone. */
  readonly #outsets: Map<string, Outset> = new Map();
  /** Those whose nodes have been seen. */
  readonly #known: WeakSet<Outset> = new WeakSet();
  /** Those whose old nodes could only be told by their time. */
  readonly #dated: WeakSet<Outset> = new WeakSet();
  readonly #readers: Map<string, NodeReader> = new Map();
  readonly #seen: Set<string> = new Set();
  readonly #isExcluded: Map<string, boolean> = new Map();

  constructor(sink: Sink, options: StreamOptions) {
    this.#sink = sink;
    this.#options = options;
    this.#policy = new Policy(options, false, (text) => compileRules(options.rules).redactor.text(text));
    // Only events say where a session ran.
    this.#output = { rules: options.rules, raw: false, emit: options.exclude?.length ? 'all' : 'nodes' };
  }

  async begin(logs: readonly LogHandle[]): Promise<void> {
    const all = logs.map((log) => ({ log, outset: outsetOf(log.path), isLines: /\.jsonl(?:\.zst)?$/.test(log.path) }));
    for (const { log, outset } of all) this.#outsets.set(log.path, outset);
    // In a log of lines the size mostly tells old from new, so the others come first.
    all.sort((a, b) => Number(a.isLines) - Number(b.isLines) || b.outset.changedAt - a.outset.changedAt);
    let room = KNOWN_BYTES;
    for (const { log, outset } of all.filter((each) => each.outset.bytesToRead <= KNOWN_BYTES).slice(0, KNOWN_LOGS)) {
      if (outset.bytesToRead > room || signatureOf(log.path) !== outset.signature) continue;
      room -= outset.bytesToRead;
      await this.#read(log, true);
    }
  }

  async read(logs: readonly LogHandle[]): Promise<void> {
    for (const log of logs) await this.#read(log, false);
  }

  async review(gone: readonly LogHandle[]): Promise<void> {
    for (const log of gone) {
      const outset = this.#outsets.get(log.path);
      if (outset) this.#outsets.set(nameOf(log), outset);
      this.#readers.delete(log.path);
    }
  }

  async #read(log: LogHandle, isAtStart: boolean): Promise<void> {
    const { signal, onProblem } = this.#options;
    if (signal.aborted) return;
    const outset = this.#outsets.get(log.path) ?? this.#outsets.get(nameOf(log));
    let hasNodes = false;
    try {
      for await (const { items, age } of this.#readerOf(log).read(outset)) {
        if (signal.aborted) return;
        for (const item of items) if (!isNode(item)) this.#place(item);
        const nodes = items.filter(isNode).filter(({ id }) => !this.#seen.has(id) && this.#seen.add(id));
        hasNodes ||= nodes.length > 0;
        if (isAtStart || age === 'old') continue;
        const news = outset && age === 'unsure' ? this.#newAmong(nodes, outset) : nodes;
        const admitted = news.filter(({ session_id }) => !this.#isExcluded.get(session_id));
        if (admitted.length > 0) await this.#sink.write(admitted);
      }
      if (outset && (isAtStart || hasNodes)) this.#known.add(outset);
    } catch (error) {
      if (!(error instanceof MemscribeError)) throw error;
      onProblem(error.message);
    }
  }

  /** A document may have been half written when it was first read, so a log that has once gone by time stays with it. */
  #newAmong(nodes: PreparedNode[], outset: Outset): PreparedNode[] {
    const isKnown = this.#known.has(outset);
    if (isKnown && !this.#dated.has(outset)) return nodes;
    this.#dated.add(outset);
    return nodes.filter(({ timestamp }) => (timestamp === null ? isKnown : Date.parse(timestamp) >= this.#began));
  }

  #readerOf(log: LogHandle): NodeReader {
    const reader = this.#readers.get(log.path) ?? new NodeReader(log, this.#output);
    this.#readers.delete(log.path);
    this.#readers.set(log.path, reader);
    const [oldest = ''] = this.#readers.keys();
    if (this.#readers.size > MOST_READERS) this.#readers.delete(oldest);
    return reader;
  }

  /** A session goes by where it began, and a subagent also by its parent. */
  #place(event: CaptureEvent): void {
    const { session_id, project } = event;
    if (event.kind === 'session_start' && this.#isExcluded.get(event.parent_session_id ?? ''))
      this.#isExcluded.set(session_id, true);
    if (project.cwd === null || this.#isExcluded.has(session_id)) return;
    const place = { ...placeOf(project.cwd, project.git_remote), cwd: project.cwd };
    this.#isExcluded.set(session_id, !this.#policy.admits(place));
  }
}
