/** The rest is this many times the work, so a file that never stops changing takes a fifth of a core. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 30_000;

/** Spaces out a job that comes again and again, by the CPU time that it takes. */
export class Pace {
  /** By `performance.now()`. */
  notBefore = 0;
  #lastCost = 0;

  async run(job: () => Promise<void>): Promise<void> {
    const before = process.cpuUsage();
    await job();
    const { user, system } = process.cpuUsage(before);
    const cost = (user + system) / 1000;
    // One dear run, such as a log's first, says nothing of the next.
    this.notBefore = performance.now() + Math.min(REST_FACTOR * Math.min(cost, this.#lastCost), LONGEST_REST_MS);
    this.#lastCost = cost;
  }
}
