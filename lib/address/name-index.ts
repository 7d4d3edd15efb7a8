import { append } from '@/lib/collections';
import type { Box } from '@/lib/geo/box';
import type { Point } from '@/lib/geo/point';
import { hashOf, packCounts } from './lexicon';
import { importanceOf, type Place } from './place';
import { searchKeys } from './search-keys';

/** Raise it when the layout, the keys or the importances change: stored indexes are then made again. */
export const NAME_INDEX_VERSION = 1;

/** A term is a place under one of its keys. Terms are in the order of their keys. */
function columnsOf(buffer: ArrayBuffer) {
  const [keys = 0, terms = 0, places = 0, letters = 0] = new Int32Array(buffer, 0, 4);
  let offset = 16;
  const next = <T extends ArrayBufferView>(
    View: new (b: ArrayBuffer, at: number, n: number) => T,
    length: number,
  ): T => {
    const view = new View(buffer, offset, length);
    offset += view.byteLength;
    return view;
  };
  return {
    /** By key, where its letters and its terms start. One more entry ends the last key. */
    firstLetter: next(Int32Array, keys + 1),
    firstTerm: next(Int32Array, keys + 1),
    place: next(Int32Array, terms),
    bits: next(Int32Array, terms),
    lng: next(Float32Array, terms),
    lat: next(Float32Array, terms),
    importance: next(Float32Array, terms),
    /** By place, a street's lowest civic number, and one more than its highest. */
    numbers: next(Int32Array, places * 2),
    letters: next(Uint16Array, letters),
    /** By term, without the letter that tells the key's kind. */
    keyLength: next(Uint8Array, terms),
  };
}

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
const PER_DEGREE = 2;
/** What it is worth that a prefix is the whole key. */
const WHOLENESS = 0.25;
/** More than any street's importance, and as much as some 25 km. */
const PER_MISMATCH = 0.5;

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
 * Finds one dataset's places by name, at about 30 bytes a term. It is held in memory because the best few of all
 * that start with "m" take a scan, which costs a hundred times as much in the database.
 */
export class NameIndex {
  private readonly columns;

  constructor(
    readonly dataset: number,
    buffer: ArrayBuffer,
  ) {
    this.columns = columnsOf(buffer);
  }

  /** Merges its best answers into `hits`, which stay in order of cost. */
  collect({ key, isPrefix, mask, box, centre, forms, number, take }: NameQuery, hits: Hit[]): void {
    const { firstTerm, place, bits, lng, lat, importance, keyLength, numbers } = this.columns;
    const [west, south, east, north] = box;
    const [x, y] = centre ?? [0, 0];
    const wholeness = WHOLENESS * (key.length - 1);
    let worst = hits[take - 1]?.cost ?? Infinity;
    const end = firstTerm[this.firstFrom(`${key}${isPrefix ? '\uffff' : '\0'}`)] ?? 0;
    for (let term = firstTerm[this.firstFrom(key)] ?? 0; term < end; term++) {
      let cost = -(importance[term] ?? 0) - wholeness / (keyLength[term] ?? 1);
      if (cost >= worst) continue;
      const termX = lng[term] ?? 0;
      const termY = lat[term] ?? 0;
      if (termX < west || termX > east || termY < south || termY > north) continue;
      if (centre) cost += PER_DEGREE * (Math.abs(termX - x) * 0.7 + Math.abs(termY - y));
      const own = bits[term] ?? 0;
      if (!hasAny(own, forms)) cost += PER_MISMATCH;
      if (cost >= worst || (own & mask) !== mask) continue;
      const id = place[term] ?? 0;
      if (number !== undefined && !(number >= (numbers[id * 2] ?? 0) && number < (numbers[id * 2 + 1] ?? 0)))
        cost += PER_MISMATCH;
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

const TERM_FIELDS = 5;

export class NameIndexBuilder {
  /** By key, the fields of its terms, end to end. */
  private readonly terms = new Map<string, number[]>();
  private readonly numbers = new Map<number, [low: number, high: number]>();
  private lastPlace = 0;

  add(id: number, place: Place, numbers?: [low: number, high: number]): void {
    const importance = importanceOf(place);
    this.lastPlace = Math.max(this.lastPlace, id);
    if (numbers) this.numbers.set(id, numbers);
    for (const [key, bits] of searchKeys(place))
      for (const field of [id, bits, place.lng, place.lat, importance]) append(this.terms, key, field);
  }

  /** The stored forms of the index and of its lexicon. */
  finish(): { index: ArrayBuffer; lexicon: Buffer } {
    const keys = [...this.terms.keys()].sort();
    const counts = new Map<number, number>();
    let [terms, letters] = [0, 0];
    for (const [key, { length }] of this.terms) {
      counts.set(hashOf(key), (counts.get(hashOf(key)) ?? 0) + length / TERM_FIELDS);
      terms += length / TERM_FIELDS;
      letters += key.length;
    }
    const places = this.lastPlace + 1;
    const index = new ArrayBuffer(16 + (keys.length + 1 + places) * 8 + terms * (TERM_FIELDS * 4 + 1) + letters * 2);
    new Int32Array(index, 0, 4).set([keys.length, terms, places, letters]);
    const columns = columnsOf(index);
    const fields = [columns.place, columns.bits, columns.lng, columns.lat, columns.importance];
    let [term, letter] = [0, 0];
    for (const [at, key] of keys.entries()) {
      for (let i = 0; i < key.length; i++) columns.letters[letter++] = key.charCodeAt(i);
      const values = this.terms.get(key) ?? [];
      for (let i = 0; i < values.length; term++) for (const field of fields) field[term] = values[i++] ?? 0;
      columns.keyLength.fill(key.length - 1, columns.firstTerm[at], term);
      columns.firstLetter[at + 1] = letter;
      columns.firstTerm[at + 1] = term;
    }
    for (const [id, [low, high]] of this.numbers) columns.numbers.set([low, high + 1], id * 2);
    return { index, lexicon: packCounts(counts) };
  }
}
