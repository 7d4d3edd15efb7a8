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
 * Finds one dataset's places by name, at about 25 bytes a term. It is held in memory because the best few of all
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
  collect({ key, isPrefix, mask, box, centre, forms, number, take }: NameQuery, hits: Hit[]): void {
    const { firstTerm, place, bits, x, y, importance, keyLength, numbers } = this.columns;
    const { blocks } = this;
    const [west, south, east, north] = [gridX(box[0]), gridY(box[1]), gridX(box[2]), gridY(box[3])];
    const [centreX, centreY] = centre ? [gridX(centre[0]), gridY(centre[1])] : [0, 0];
    const civic = number === undefined ? -1 : shortNumber(number);
    const text = asBytes(key);
    const wholeness = WHOLENESS * (text.length - 1);
    const leastCost = (steps = 0, length = 1): number => -steps / IMPORTANCE_STEPS - wholeness / length;
    let worst = hits[take - 1]?.cost ?? Infinity;
    const end = firstTerm[this.firstFrom(`${text}${isPrefix ? '\xff' : '\0'}`)] ?? 0;
    for (let term = firstTerm[this.firstFrom(text)] ?? 0; term < end; term++) {
      if (term % BLOCK === 0 && leastCost(blocks.importance[term / BLOCK], blocks.keyLength[term / BLOCK]) >= worst) {
        term += BLOCK - 1;
        continue;
      }
      const termX = x[term] ?? 0;
      const termY = y[term] ?? 0;
      if (termX < west || termX > east || termY < south || termY > north) continue;
      let cost = leastCost(importance[term], keyLength[term]);
      if (cost >= worst) continue;
      if (centre) cost += PER_CELL * (Math.abs(termX - centreX) * 0.7 + Math.abs(termY - centreY));
      const own = bits[term] ?? 0;
      if (!hasAny(own, forms)) cost += PER_MISMATCH;
      if (cost >= worst || (own & mask) !== mask) continue;
      const id = place[term] ?? 0;
      if (civic >= 0 && !(civic >= (numbers[id * 2] ?? 0) && civic < (numbers[id * 2 + 1] ?? 0))) cost += PER_MISMATCH;
      if (cost >= worst) continue;
      keep(hits, { dataset: this.dataset, place: id, cost }, take);
      worst = hits[take - 1]?.cost ?? Infinity;
    }
  }

  /** The first key that is not before this text. */
  private firstFrom(text: string): number {
    const { firstLetter, letters } = this.columns;
    let low = 0;
    for (let high = firstLetter.length - 1; low < high; ) {
      const middle = (low + high) >>> 1;
      const start = firstLetter[middle] ?? 0;
      const length = (firstLetter[middle + 1] ?? 0) - start;
      let same = 0;
      while (same < length && letters[start + same] === text.charCodeAt(same)) same++;
      if (same < text.length && (same === length || (letters[start + same] ?? 0) < text.charCodeAt(same)))
        low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
