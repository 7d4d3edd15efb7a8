import { hashOf } from './lexicon';
import { type Place, spellingsOf } from './place';
import { recordedStreetNames } from './street-name';
import { keysOf, significant, wordsOf } from './words';

/** The first character of a search key tells what the rest is. */
export const KEY_KIND = { street: 's', name: 'n', streetWord: 't', nameWord: 'w' } as const;

/** One bit of 31 for each word, so that the index can pass over names that lack a word of the query. */
export function wordMask(words: readonly string[]): number {
  return words.reduce((mask, word) => mask | (1 << ((hashOf(word) >>> 0) % 31)), 0);
}

/** The keys under which a place is found, each with the mask of the words of the names that gave it. */
export function searchKeys(place: Place): Map<string, number> {
  const keys = new Map<string, number>();
  const file = (words: readonly string[], kind: string, wordKind: string): void => {
    const distinct = significant(words);
    const mask = wordMask(distinct);
    const add = (key: string): void => {
      // A b-tree entry has a size limit, and nobody types a name this long.
      if (key.length > 1 && key.length <= 200) keys.set(key, (keys.get(key) ?? 0) | mask);
    };
    for (const key of keysOf(words)) add(kind + key);
    if (distinct.length > 1 && place.layer !== 'postalcode') for (const word of distinct) add(wordKind + word);
  };
  for (const spelling of spellingsOf(place)) {
    if (place.layer !== 'street') file(wordsOf(spelling), KEY_KIND.name, KEY_KIND.nameWord);
    else for (const { core } of recordedStreetNames(spelling)) file(core, KEY_KIND.street, KEY_KIND.streetWord);
  }
  return keys;
}
