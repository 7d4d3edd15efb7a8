import { append } from '@/lib/collections';
import { hashOf, packCounts } from './lexicon';
import { asBytes, columnsOf, emptyIndex, gridX, gridY, IMPORTANCE_STEPS, shortNumber } from './name-index-format';
import { importanceOf, type Place } from './place';
import { searchKeys } from './search-keys';

const TERM_FIELDS = 5;

export class NameIndexBuilder {
  /** By key, the fields of its terms, end to end. */
  private readonly terms = new Map<string, number[]>();
  private readonly numbers = new Map<number, [low: number, high: number]>();
  private readonly counts = new Map<number, number>();

  add(id: number, place: Place, numbers?: [low: number, high: number]): void {
    const importance = Math.round(importanceOf(place) * IMPORTANCE_STEPS);
    if (numbers) this.numbers.set(id, numbers);
    for (const [key, bits] of searchKeys(place)) {
      const [bytes, hash] = [asBytes(key), hashOf(key)];
      for (const field of [id, bits, gridX(place.lng), gridY(place.lat), importance]) append(this.terms, bytes, field);
      this.counts.set(hash, (this.counts.get(hash) ?? 0) + 1);
    }
  }

  /** The stored forms of the index and of its lexicon. */
  finish(): { index: ArrayBuffer; lexicon: Buffer } {
    const keys = [...this.terms.keys()].sort();
    let [terms, letters] = [0, 0];
    for (const [key, { length }] of this.terms) {
      terms += length / TERM_FIELDS;
      letters += key.length;
    }
    const index = emptyIndex([keys.length, terms, letters]);
    const columns = columnsOf(index);
    const fields = [columns.place, columns.bits, columns.x, columns.y, columns.importance];
    let [term, letter] = [0, 0];
    for (const [at, key] of keys.entries()) {
      for (let i = 0; i < key.length; i++) columns.letters[letter++] = key.charCodeAt(i);
      const values = this.terms.get(key) ?? [];
      for (let i = 0; i < values.length; term++) for (const field of fields) field[term] = values[i++] ?? 0;
      columns.keyLength.fill(Math.min(key.length - 1, 0xff), columns.firstTerm[at], term);
      columns.firstLetter[at + 1] = letter;
      columns.firstTerm[at + 1] = term;
    }
    for (const [at, id] of columns.place.entries()) {
      const numbers = this.numbers.get(id);
      if (!numbers) continue;
      columns.lowest[at] = shortNumber(numbers[0]);
      columns.beyond[at] = shortNumber(numbers[1]) + 1;
    }
    return { index, lexicon: packCounts(this.counts) };
  }
}
