import type { Point } from '@/lib/geo/point';

// Canada has more nodes than a Map or a Set can hold, with ids beyond 32 bits, so these are sorted typed arrays.

export class IdCollector {
  private ids = new Float64Array(1 << 12);
  private length = 0;

  add(id: number): void {
    if (this.length === this.ids.length) {
      const grown = new Float64Array(Math.ceil(this.length * 1.5));
      grown.set(this.ids);
      this.ids = grown;
    }
    this.ids[this.length++] = id;
  }

  addAll(ids: number[]): void {
    for (const id of ids) this.add(id);
  }

  get size(): number {
    return this.length;
  }

  /** Those added between two sizes, in the order given. */
  slice(from: number, to: number): number[] {
    return Array.from(this.ids.subarray(from, to));
  }

  finish(): IdIndex {
    const sorted = this.ids.subarray(0, this.length).sort();
    let kept = 0;
    for (const id of sorted) if (kept === 0 || id !== sorted[kept - 1]) sorted[kept++] = id;
    this.ids = new Float64Array(2);
    this.length = 0;
    return new IdIndex(sorted.slice(0, kept));
  }
}

/** Numbers a set of ids from 0, in order. */
export class IdIndex {
  /** Where the last search ended. Files are nearly always in id order, so the next id is usually here. */
  private cursor = 0;

  constructor(private readonly ids: Float64Array) {}

  get size(): number {
    return this.ids.length;
  }

  /** -1 if absent. */
  indexOf(id: number): number {
    const { ids } = this;
    let low = this.cursor;
    if (!((ids[low - 1] ?? -Infinity) < id && id <= (ids[low] ?? Infinity))) {
      low = 0;
      for (let high = ids.length; low < high; ) {
        const middle = (low + high) >>> 1;
        if ((ids[middle] ?? 0) < id) low = middle + 1;
        else high = middle;
      }
    }
    const found = ids[low] === id;
    this.cursor = found ? low + 1 : low;
    return found ? low : -1;
  }
}

const ABSENT = -(2 ** 31);

/** The positions of a chosen set of nodes. */
export class NodeTable {
  private readonly positions: Int32Array;

  constructor(readonly index: IdIndex) {
    this.positions = new Int32Array(index.size * 2).fill(ABSENT);
  }

  set(index: number, lng: number, lat: number): void {
    this.positions[index * 2] = Math.round(lng * 1e7);
    this.positions[index * 2 + 1] = Math.round(lat * 1e7);
  }

  at(index: number): Point | undefined {
    const lng = this.positions[index * 2] ?? ABSENT;
    return lng === ABSENT ? undefined : [lng / 1e7, (this.positions[index * 2 + 1] ?? 0) / 1e7];
  }

  /** A way's positions, with a gap for each node that the extract left out. */
  positionsOf(refs: number[]): (Point | undefined)[] {
    return refs.map((ref) => this.at(this.index.indexOf(ref)));
  }
}

/** The nodes of a chosen set of ways. */
export class WayTable {
  private readonly refs = new IdCollector();
  private readonly spans: Float64Array;

  constructor(private readonly index: IdIndex) {
    this.spans = new Float64Array(index.size * 2);
  }

  /** Keeps a way's nodes if it is one of the set, and tells whether it was. */
  offer(id: number, refs: number[]): boolean {
    const at = this.index.indexOf(id);
    if (at < 0) return false;
    this.spans.set([this.refs.size, this.refs.size + refs.length], at * 2);
    this.refs.addAll(refs);
    return true;
  }

  /** Nothing for a way that the extract left out. */
  get(id: number): number[] | undefined {
    const at = this.index.indexOf(id);
    const end = this.spans[at * 2 + 1];
    return end ? this.refs.slice(this.spans[at * 2] ?? 0, end) : undefined;
  }
}

/** The stretches between gaps that are long enough to be a line. */
export function unbrokenRuns<T>(items: (T | undefined)[]): T[][] {
  const runs: T[][] = [[]];
  for (const item of items) {
    if (item === undefined) runs.push([]);
    else runs.at(-1)?.push(item);
  }
  return runs.filter((run) => run.length > 1);
}
