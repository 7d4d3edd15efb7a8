import { unique } from '@/lib/collections';
import { hashOf } from './lexicon';
import { ENGLISH_TYPES, EQUIVALENT_TYPES, LEADING_TYPES, PLAIN_TYPES } from './vocabulary/street-types';
import { headsOf, rowsOf, setOf } from './vocabulary/table';
import { DIRECTIONS } from './vocabulary/words';
import { keysOf, wordsOf } from './words';

/** One way to take a street's name apart. */
export interface StreetName {
  core: readonly string[];
  keys: string[];
  type: string | undefined;
  direction: string | undefined;
}

const leadingTypes = new Set(rowsOf(LEADING_TYPES).map(([type]) => type));
// French types follow a number: 1re Rue, 3e Rang.
const trailingTypes = new Set([...rowsOf(ENGLISH_TYPES).map(([type]) => type), ...leadingTypes]);
const plainTypes = setOf(PLAIN_TYPES);
const equivalents = headsOf(EQUIVALENT_TYPES);
const directions = headsOf(DIRECTIONS);

const SPELT_OUT = new Map(['north', 'south', 'east', 'west'].map((word) => [word.charAt(0), word]));

export function isStreetType(word: string): boolean {
  return trailingTypes.has(word);
}

export function isPlainType(word: string): boolean {
  return plainTypes.has(word);
}

export function isDirection(word: string): boolean {
  return directions.has(word);
}

export function sameType(a: string, b: string): boolean {
  return (equivalents.get(a) ?? a) === (equivalents.get(b) ?? b);
}

const DIRECTION_BITS = unique(directions.values());
/** The plain types each have a bit of their own, and the others share the rest. */
const TYPE_BITS = unique([...plainTypes].map((type) => equivalents.get(type) ?? type));
const FIRST_DIRECTION_BIT = 31 - DIRECTION_BITS.length;

function typeBit(type: string): number {
  const own = TYPE_BITS.indexOf(type);
  return own >= 0 ? own : TYPE_BITS.length + ((hashOf(type) >>> 0) % (FIRST_DIRECTION_BIT - TYPE_BITS.length));
}

/** A bit for the type and one for the direction, so that an index can prefer 17 Avenue SW to 17 Street NE. */
export function formBits({ type, direction }: StreetName): number {
  return (
    (type ? 1 << typeBit(equivalents.get(type) ?? type) : 0) |
    (direction ? 1 << (FIRST_DIRECTION_BIT + DIRECTION_BITS.indexOf(direction)) : 0)
  );
}

function trailingDirection(words: readonly string[]): [rest: readonly string[], direction: string] | undefined {
  const last = words.at(-1) ?? '';
  // "S W" and "N.-O." arrive as two letters.
  const pair = words.length > 2 && last.length === 1 ? `${words.at(-2)}${last === 'o' ? 'w' : last}` : '';
  if (/^[ns][ew]$/.test(pair)) return [words.slice(0, -2), pair.toUpperCase()];
  const direction = words.length > 1 ? directions.get(last) : undefined;
  return direction ? [words.slice(0, -1), direction] : undefined;
}

/** Every way to read words as a street. Any word that looks like a type or a direction may also be the name. */
export function streetNames(words: readonly string[]): StreetName[] {
  const names: StreetName[] = [];
  const add = (core: readonly string[], type: string | undefined, direction: string | undefined): void => {
    // "E Blvd" is East Boulevard.
    const spelt = core.length === 1 && type ? SPELT_OUT.get(core[0] ?? '') : undefined;
    names.push({ core, keys: spelt ? [spelt, ...core] : keysOf(core), type, direction });
  };
  const addTypes = (rest: readonly string[], direction: string | undefined): void => {
    add(rest, undefined, direction);
    if (rest.length < 2) return;
    const [first = '', last = ''] = [rest[0], rest.at(-1)];
    if (leadingTypes.has(first)) add(rest.slice(1), first, direction);
    if (!trailingTypes.has(last)) return;
    const core = rest.slice(0, -1);
    add(core, last, direction);
    // "King West St", and "rue Main Street" as bilingual signs have it.
    const inner = direction ? undefined : trailingDirection(core);
    if (inner) add(inner[0], last, inner[1]);
    if (core.length > 1 && leadingTypes.has(first) && sameType(first, last)) add(core.slice(1), last, direction);
  };
  if (words.length === 0) return names;
  addTypes(words, undefined);
  const trailing = trailingDirection(words);
  if (trailing) addTypes(...trailing);
  // "No." and "So." are north-west and south-west in French, and old forms of north and south in English.
  if (trailing && /^[ns]o$/.test(words.at(-1) ?? '')) addTypes(trailing[0], trailing[1].charAt(0));
  const leading = words.length > 1 ? directions.get(words[0] ?? '') : undefined;
  if (leading) addTypes(words.slice(1), leading);
  return names;
}

/** The readings under which a recorded name is filed. A record, unlike a query, leaves nothing out. */
export function recordedStreetNames(name: string): StreetName[] {
  const words = wordsOf(name);
  const all = streetNames(words);
  // In "Avenue N" and "Rue Ouest" the last word is the name itself.
  const directed = trailingDirection(words) && !(words.length === 2 && leadingTypes.has(words[0] ?? ''));
  const names = directed ? all.filter(({ direction }) => direction) : all;
  const plain = names.some(({ type }) => type && plainTypes.has(type));
  return plain ? names.filter(({ type }) => type) : names;
}

/** The same for every spelling of one street: "W Broadway" and "Broadway West", "Rue De Bleury" and "rue Bleury". */
export function streetIdentity(name: string): string {
  const shortest = recordedStreetNames(name).reduce<StreetName | undefined>(
    (best, next) => (!best || next.core.length < best.core.length ? next : best),
    undefined,
  );
  if (!shortest) return name;
  const { keys, type = '', direction = '' } = shortest;
  return `${keys.at(-1)}|${equivalents.get(type) ?? type}|${direction}`;
}
