import type { Box } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import { asBytes, CELLS_A_DEGREE, columnsOf, gridX, gridY, IMPORTANCE_STEPS, shortNumber } from './name-index-format';

/** What to look for. With a centre, the nearest come first; without, the most important. */
export interface NameQuery {
  key: string;
  isPrefix: boolean;
  /** The words that a name must have. */
  mask: number;
  box: Box;
  centre: Point | undefined;
  /** Streets are preferred that have one of these forms, and whose numbering passes through this number. */
  forms: number[];
  number: number | undefined;
  take: number;
}

export interface Hit {
  dataset: number;
  place: number;
  cost: number;
  /** Its numbering passes through the number asked for. If not, it has no such address, recorded or estimated. */
  spansNumber: boolean;
}

/** A query in the index's own terms, which are worked out once for all datasets. */
interface Scan {
  query: NameQuery;
  text: string;
  box: Box;
  centre: Point | undefined;
  /** -1 if there is none. */
  civic: number;
}

// Costs are in units of importance.
const PER_CELL = 2 / CELLS_A_DEGREE;
/** What it is worth that a prefix is the whole key. */
const WHOLENESS = 0.25;
/** More than any street's importance, and as much as some 25 km. */
const PER_MISMATCH = 0.5;

/** A scan passes over this many terms at once, if the best of them cannot make the list. */
const BLOCK = 32;

function hasAny(bits: number, forms: number[]): boolean {
  for (const form of forms) if ((bits & form) === form) return true;
  return false;
}

/** Puts a hit in its place among the best. A place that has several keys counts once. */
function keep(hits: Hit[], hit: Hit, take: number): void {
  let at = 0;
  for (const { dataset, place, cost } of hits) {
    if (place === hit.place && dataset === hit.dataset) {
      if (cost <= hit.cost) return;
      break;
    }
    at++;
  }
  at = Math.min(at, take - 1);
  for (let before = hits[at - 1]; before && before.cost > hit.cost; before = hits[--at - 1]) hits[at] = before;
  hits[at] = hit;
}

/**
 * Finds one dataset's places by name, at about 27 bytes a term. It is held in memory because the best few of all
 * that start with "m" take a scan, which costs a hundred times as much in the database.
 */
export class NameIndex {
  private readonly columns;
  private readonly blocks: { importance: Uint8Array; keyLength: Uint8Array };

  constructor(
    readonly dataset: number,
    buffer: ArrayBuffer,
  ) {
    this.columns = columnsOf(buffer);
    const { importance, keyLength } = this.columns;
    const count = Math.ceil(importance.length / BLOCK);
    const best = { importance: new Uint8Array(count), keyLength: new Uint8Array(count).fill(0xff) };
    for (let term = 0; term < importance.length; term++) {
      const block = Math.floor(term / BLOCK);
      best.importance[block] = Math.max(best.importance[block] ?? 0, importance[term] ?? 0);
      best.keyLength[block] = Math.min(best.keyLength[block] ?? 0, keyLength[term] ?? 0);
    }
    this.blocks = best;
  }

  /** Merges its best answers into `hits`, which stay in order of cost. */
  collect({ query, text, box, centre, civic }: Scan, hits: Hit[]): void {
    const first = this.firstFrom(text);
    // Most readings of an unfinished query name nothing.
    if (this.lettersShared(first, text) < text.length) return;
    const { isPrefix, mask, forms, take } = query;
    const { firstTerm, place, bits, x, y, importance, keyLength, lowest, beyond } = this.columns;
    const { blocks } = this;
    const [west, south, east, north] = box;
    const wholeness = WHOLENESS * (text.length - 1);
    const leastCost = (steps = 0, length = 1): number => -steps / IMPORTANCE_STEPS - wholeness / length;
    let worst = hits[take - 1]?.cost ?? Infinity;
    const end = firstTerm[this.firstFrom(`${text}${isPrefix ? '\xff' : '\0'}`)] ?? 0;
    for (let term = firstTerm[first] ?? 0; term < end; term++) {
      if (term % BLOCK === 0 && leastCost(blocks.importance[term / BLOCK], blocks.keyLength[term / BLOCK]) >= worst) {
        term += BLOCK - 1;
        continue;
      }
      const termX = x[term] ?? 0;
      const termY = y[term] ?? 0;
      if (termX < west || termX > east || termY < south || termY > north) continue;
      let cost = leastCost(importance[term], keyLength[term]);
      if (cost >= worst) continue;
      if (centre) cost += PER_CELL * (Math.abs(termX - centre[0]) * 0.7 + Math.abs(termY - centre[1]));
      const spansNumber = civic >= (lowest[term] ?? 0) && civic < (beyond[term] ?? 0);
      if (civic >= 0 && !spansNumber) cost += PER_MISMATCH;
      if (cost >= worst) continue;
      const own = bits[term] ?? 0;
      if (!hasAny(own, forms)) cost += PER_MISMATCH;
      if (cost >= worst || (own & mask) !== mask) continue;
      keep(hits, { dataset: this.dataset, place: place[term] ?? 0, cost, spansNumber }, take);
      worst = hits[take - 1]?.cost ?? Infinity;
    }
  }

  /** How many letters a key and this text start with in common. */
  private lettersShared(key: number, text: string): number {
    const { firstLetter, letters } = this.columns;
    const start = firstLetter[key] ?? 0;
    const length = (firstLetter[key + 1] ?? 0) - start;
    let same = 0;
    while (same < length && letters[start + same] === text.charCodeAt(same)) same++;
    return same;
  }

  /** The first key that is not before this text. */
  private firstFrom(text: string): number {
    const { firstLetter, letters } = this.columns;
    let low = 0;
    for (let high = firstLetter.length - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      const same = this.lettersShared(middle, text);
      const next = (firstLetter[middle] ?? 0) + same;
      if (same < text.length && (next === firstLetter[middle + 1] || (letters[next] ?? 0) < text.charCodeAt(same)))
        low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The best answers of all datasets, in order of cost. */
export function findNames(indexes: NameIndex[], query: NameQuery): Hit[] {
  const { key, box, centre, number } = query;
  const scan: Scan = {
    query,
    text: asBytes(key),
    box: [gridX(box[0]), gridY(box[1]), gridX(box[2]), gridY(box[3])],
    centre: centre && [gridX(centre[0]), gridY(centre[1])],
    civic: number === undefined ? -1 : shortNumber(number),
  };
  const hits: Hit[] = [];
  for (const index of indexes) index.collect(scan, hits);
  return hits;
}
