import { hashOf } from './lexicon';
import { type Place, spellingsOf } from './place';
import { formBits, recordedStreetNames } from './street-name';
import { keysOf, significant, wordsOf } from './words';

/** The first character of a search key tells what the rest is. */
export const KEY_KIND = { street: 's', name: 'n', streetWord: 't', nameWord: 'w' } as const;

/** One bit of 31 for each word, so that the index can pass over names that lack a word of the query. */
export function wordMask(words: readonly string[]): number {
  return words.reduce((mask, word) => mask | (1 << ((hashOf(word) >>> 0) % 31)), 0);
}

/**
 * The keys under which a place is found, each with its bits. A word's key has the words of the names that gave it,
 * and a street's own key has their types and directions.
 */
export function searchKeys(place: Place): Map<string, number> {
  const keys = new Map<string, number>();
  const add = (key: string, bits: number): void => {
    // Nobody types a longer name.
    if (key.length > 1 && key.length <= 200) keys.set(key, (keys.get(key) ?? 0) | bits);
  };
  const file = (words: readonly string[], kind: string, wordKind: string, form: number): void => {
    const distinct = significant(words);
    for (const key of keysOf(words)) add(kind + key, form);
    if (distinct.length < 2 || place.layer === 'postalcode') return;
    const mask = wordMask(distinct);
    for (const word of distinct) add(wordKind + word, mask);
  };
  for (const spelling of spellingsOf(place)) {
    if (place.layer !== 'street') file(wordsOf(spelling), KEY_KIND.name, KEY_KIND.nameWord, 0);
    else
      for (const name of recordedStreetNames(spelling))
        file(name.core, KEY_KIND.street, KEY_KIND.streetWord, formBits(name));
  }
  return keys;
}
