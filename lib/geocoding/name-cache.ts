import { recordedStreetNames, streetIdentity } from '@/lib/address/street-name';
import { keysOf, nameKey, significant, wordsOf } from '@/lib/address/words';

const CAPACITY = 50_000;

/** The same few recorded names come back in search after search, and taking one apart costs more than finding it. */
function remembered<T>(analyse: (name: string) => T): (name: string) => T {
  const cache = new Map<string, T>();
  return (name) => {
    let value = cache.get(name);
    if (value === undefined) {
      if (cache.size >= CAPACITY) cache.clear();
      value = analyse(name);
      cache.set(name, value);
    }
    return value;
  };
}

export const streetNamesOf = remembered(recordedStreetNames);
export const identityOf = remembered(streetIdentity);
export const keyOfName = remembered(nameKey);
export const analysedName = remembered((name) => {
  const words = wordsOf(name);
  return { keys: keysOf(words), words: significant(words) };
});
