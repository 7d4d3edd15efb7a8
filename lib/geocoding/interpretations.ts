import type { Lexicon } from '@/lib/address/lexicon';
import type { Reading } from '@/lib/address/reading';
import { KEY_KIND, wordMask } from '@/lib/address/search-keys';
import { isPlainType, type StreetName, streetNames } from '@/lib/address/street-name';
import { keysOf, SPELLING, significant, type Token, wordsOf } from '@/lib/address/words';
import { minBy, unique } from '@/lib/collections';

/** A reading's name, tied to one key that the index holds. */
export interface Interpretation {
  reading: Reading;
  /** Which part of the reading it is for. */
  part: 'name' | 'cross' | 'postcode';
  key: string;
  /** Set when it is read as a street. */
  street: StreetName | undefined;
  /** Set when the key is one word of a longer name: all the words that the name must have. */
  words: readonly string[] | undefined;
  mask: number;
  /** The key is one slip away from what was typed. */
  misspelt: boolean;
  /** Set when the last word may be unfinished: how it starts. */
  unfinished?: string;
  /** The key, too, is only the start of one. */
  isPrefix?: boolean;
}

/** How far to stray from the words as typed. */
export type Tolerance = 'exact' | 'misspelt' | 'unfinished';

/** Shorter names are one letter away from too many others. */
const SHORTEST_CORRECTED = 3;
const LONGEST_CORRECTED = 40;
const MOST_STARTS = 3;
const SPELLINGS = [...SPELLING];

/** How a word that is being typed may start in the index, where "Saint" is "st" and "Premier" is "1". */
function startsOf(typed: string): string[] {
  const standard =
    typed.length < 2 ? [] : SPELLINGS.filter(([spelling]) => spelling.startsWith(typed)).map(([, word]) => word);
  return unique([typed, ...standard.filter((word) => !word.startsWith(typed))]).slice(0, MOST_STARTS);
}

/** Finds the keys that a query's readings could be filed under. It remembers, since readings share most names. */
export class Interpreter {
  private readonly corrections = new Map<string, string[]>();

  constructor(private readonly lexicon: Lexicon) {}

  interpret(reading: Reading, tolerance: Tolerance): Interpretation[] {
    const { name, cross, civic, postcode } = reading;
    if (name.length === 0) {
      const words = postcode && postcode.length > 3 && tolerance === 'exact' ? wordsOf(postcode) : [];
      return this.whole(reading, 'postcode', KEY_KIND.name, keysOf(words), undefined, tolerance);
    }
    if (tolerance === 'unfinished')
      return startsOf((cross ?? name).at(-1)?.folded ?? '').flatMap((start) => this.unfinished(reading, start));
    if (cross) {
      // Only one of the two streets need be misspelt.
      const both = (tokens: Token[], part: 'name' | 'cross'): Interpretation[] => [
        ...(tolerance === 'misspelt' ? this.asStreet(reading, part, tokens, 'exact') : []),
        ...this.asStreet(reading, part, tokens, tolerance),
      ];
      const [first, second] = [both(name, 'name'), both(cross, 'cross')];
      return first.length > 0 && second.length > 0 ? [...first, ...second] : [];
    }
    const streets = this.asStreet(reading, 'name', name, tolerance);
    if (civic) return streets;
    const words = name.map((token) => token.word);
    return [
      ...streets,
      ...this.whole(reading, 'name', KEY_KIND.name, keysOf(words), undefined, tolerance),
      ...this.partial(reading, 'name', KEY_KIND.nameWord, words, undefined, tolerance),
    ];
  }

  private unfinished(reading: Reading, unfinished: string): Interpretation[] {
    const { name, cross, civic } = reading;
    const tokens = cross ?? name;
    const part = cross ? 'cross' : 'name';
    const before = tokens.slice(0, -1).map(({ word }) => word);
    const starting = (kind: string, keys: string[], street?: StreetName): Interpretation[] =>
      keys.map((key) => ({
        reading,
        part,
        key: kind + key,
        street,
        words: undefined,
        mask: 0,
        misspelt: false,
        unfinished,
        isPrefix: true,
      }));
    if (reading.postcode?.length === 3 && name.length === 1 && /^\d[a-z]?$/.test(unfinished)) {
      return starting(KEY_KIND.name, [reading.postcode.toLowerCase() + unfinished]).map((each) => ({
        ...each,
        part: 'postcode',
      }));
    }
    // The mark keeps the unfinished word from being taken for a type, a direction or a particle.
    const marked = [...before, `${unfinished}*`];
    const unmarked = (keys: string[]): string[] => keys.map((key) => key.slice(0, -1));
    const found = streetNames(marked).flatMap((street) => starting(KEY_KIND.street, unmarked(street.keys), street));
    if (cross) return [...found, ...this.asStreet(reading, 'name', name, 'exact')];
    if (civic) return found;

    found.push(...starting(KEY_KIND.name, unmarked(keysOf(marked))));
    if (before.length > 0)
      return [
        ...found,
        ...this.partial(reading, part, KEY_KIND.nameWord, before, undefined, 'exact').map((each) => ({
          ...each,
          unfinished,
        })),
      ];
    // One or two letters start a word of nearly every name.
    return unfinished.length < 3
      ? found
      : [...found, ...starting(KEY_KIND.nameWord, [unfinished]).map((each) => ({ ...each, words: [] }))];
  }

  private asStreet(reading: Reading, part: 'name' | 'cross', tokens: Token[], tolerance: Tolerance): Interpretation[] {
    const found: Interpretation[] = [];
    for (const street of streetNames(tokens.map((token) => token.word))) {
      // The W of "W Hastings" is no slip, to be dropped on the way to East Hastings.
      const hasLoneDirection =
        street.core.length > 1 && [street.core[0], street.core.at(-1)].some((word) => /^[nsewo]$/.test(word ?? ''));
      // Nor is "King St" a slip for Kings Road.
      const endsInType = !street.type && street.core.length > 1 && isPlainType(street.core.at(-1) ?? '');
      if (tolerance === 'misspelt' && (hasLoneDirection || endsInType)) continue;
      found.push(...this.whole(reading, part, KEY_KIND.street, street.keys, street, tolerance));
      // Part of a street's name ("Lévesque") is a guess, like a correction.
      if (tolerance === 'misspelt')
        found.push(...this.partial(reading, part, KEY_KIND.streetWord, street.core, street, 'exact'));
    }
    return found;
  }

  private whole(
    reading: Reading,
    part: Interpretation['part'],
    kind: string,
    keys: string[],
    street: StreetName | undefined,
    tolerance: Tolerance,
  ): Interpretation[] {
    const found: Interpretation[] = [];
    const misspelt = tolerance === 'misspelt';
    for (const typed of keys) {
      for (const key of misspelt ? this.near(kind + typed) : [kind + typed]) {
        if (this.lexicon.count(key) > 0)
          found.push({ reading, part, key, street, words: undefined, mask: 0, misspelt });
      }
    }
    return found;
  }

  private partial(
    reading: Reading,
    part: Interpretation['part'],
    kind: string,
    typed: readonly string[],
    street: StreetName | undefined,
    tolerance: Tolerance,
  ): Interpretation[] {
    const count = (word: string): number => this.lexicon.count(kind + word);
    const misspelt = tolerance === 'misspelt';
    let words = significant(typed);
    const unknown = words.filter((word) => count(word) === 0);
    if (unknown.length !== (misspelt ? 1 : 0)) return [];
    if (misspelt) {
      const likeliest = minBy(this.near(kind + unknown[0]), (key) => -this.lexicon.count(key));
      if (!likeliest) return [];
      words = words.map((word) => (word === unknown[0] ? likeliest.slice(1) : word));
    }
    return [{ reading, part, key: kind + minBy(words, count), street, words, mask: wordMask(words), misspelt }];
  }

  private near(key: string): string[] {
    const length = key.length - 1;
    if (length < SHORTEST_CORRECTED || length > LONGEST_CORRECTED || !/^.[a-z]/.test(key)) return [];
    let keys = this.corrections.get(key);
    if (!keys) {
      keys = this.lexicon.neighbours(key, 1);
      this.corrections.set(key, keys);
    }
    return keys;
  }
}
