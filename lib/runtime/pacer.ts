/** Long enough for the supervisor to hand over the next connection, if one is waiting. */
const PACED_MS = 50;
export const LONGEST_WAIT_MS = 2_000;
/** In a shorter line, a long wait comes from one stall, such as the loading of Next, and is over already. */
export const LONG_LINE = 100;

/** A request that `isOverdue` is to be refused, which lets the line catch up. */
type Start = (isOverdue: boolean) => void;

/**
 * Node takes one new connection in each turn of its event loop, from node:cluster or from the port, but reads a
 * request from every open one. With thousands of those, a turn takes a second, and so does each newcomer. So while
 * connections are arriving, requests get in line and start one to a turn, which keeps the turns short.
 */
export class Pacer {
  private readonly line: { start: Start; since: number }[] = [];
  private pacedUntil = 0;

  /** Only a client that pipelines can have more requests in line than `most` connections. */
  constructor(private readonly most: number) {}

  connected(): void {
    this.pacedUntil = performance.now() + PACED_MS;
  }

  pace(since: number, start: Start): void {
    const { line } = this;
    if (line.length === 0 && since > this.pacedUntil) start(false);
    else if (line.length >= this.most) start(true);
    else if (line.push({ start, since }) === 1) setImmediate(this.startNext);
  }

  private readonly startNext = (): void => {
    const { line } = this;
    const next = line.shift();
    if (line.length > 0) setImmediate(this.startNext);
    next?.start(line.length >= LONG_LINE && performance.now() - next.since > LONGEST_WAIT_MS);
  };
}
