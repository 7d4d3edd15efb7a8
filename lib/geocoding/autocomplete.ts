import type { Gazetteer } from '@/lib/address/gazetteer';
import { strictReadings, wholeReading } from '@/lib/address/grammar';
import type { Reading } from '@/lib/address/reading';
import { setOf } from '@/lib/address/vocabulary/table';
import { UNIT_WORDS } from '@/lib/address/vocabulary/words';
import { keyOf, respell, SPELLING, startsWithDigit } from '@/lib/address/words';
import { unique } from '@/lib/collections';
import { distance } from '@/lib/geo/point';
import { Interpreter } from './interpretations';
import { rank } from './rank';
import type { GeocodeResult } from './result';
import type { GeocodingContext } from './rows';
import { attempt, search } from './search';
import type { SearchOptions } from './search-area';

const UNIT_MARKERS = setOf(UNIT_WORDS);
const LONGEST_TOWN = 4;
const MOST_TOWNS_AFTER_A_STREET = 4;
const MOST_WORDS = 6;

const COMMON_WORDS =
  'street avenue road drive boulevard crescent court place lane north south east west ouest northeast northwest southeast southwest'.split(
    ' ',
  );

/** The common ones first, then the shortest. */
const FULL_WORDS = [...SPELLING.keys()]
  .filter((word) => word.length > 3)
  .sort((a, b) => Number(COMMON_WORDS.includes(b)) - Number(COMMON_WORDS.includes(a)) || a.length - b.length);

/** The query with its last words completed to a town's name, the likeliest towns first. */
function withTownCompleted(whole: Reading, gazetteer: Gazetteer, { focus, limit, region }: SearchOptions): Reading[] {
  const { name } = whole;
  const readings: Reading[] = [];
  for (let start = Math.max(0, name.length - LONGEST_TOWN); start < name.length; start++) {
    const [first, last] = [name[start], name.at(-1)];
    if (!first || !last || (start > 0 && startsWithDigit(last.folded))) continue;
    const before = name.slice(start, -1).map(({ word }) => word);
    const prefixes = unique([keyOf([...before, last.folded]), keyOf([...before, last.word])]);
    const weighed: { key: string; share: number; weight: number }[] = [];
    for (const prefix of prefixes) {
      for (const { key, town } of gazetteer.startingWith(prefix)) {
        const weight = (town.place.population + 100) / (focus ? (distance(focus, town.point) + 25_000) ** 2 : 1);
        if (!region || town.place.region === region) weighed.push({ key, share: prefix.length / key.length, weight });
      }
    }
    weighed.sort((a, b) => b.weight - a.weight);
    const byKey = new Map(weighed.map(({ key, share }) => [key, share]));
    for (const [key, share] of [...byKey].slice(0, start === 0 ? limit : MOST_TOWNS_AFTER_A_STREET)) {
      const town = { ...first, folded: key, word: key };
      if (share < 1) readings.push({ ...whole, name: [...name.slice(0, start), town], prior: 0.85 + 0.1 * share });
    }
  }
  return readings;
}

/** The query with its last word completed to a street type or a direction. */
function withWordCompleted(whole: Reading): Reading[] {
  const last = whole.name.at(-1);
  if (!last || whole.name.length < 2) return [];
  const words = FULL_WORDS.filter((word) => word.startsWith(last.folded) && SPELLING.get(word) !== last.word);
  return words
    .slice(0, MOST_WORDS)
    .map((word) => ({ ...whole, name: whole.name.with(-1, respell(last, word)), prior: 0.95 }));
}

/** Search as you type: the last word is the start of a word. */
export async function autocomplete(
  context: GeocodingContext,
  query: string,
  options: SearchOptions,
): Promise<GeocodeResult[]> {
  const { gazetteer, lexicon } = context.catalog;
  const interpreter = new Interpreter(lexicon);
  const whole = wholeReading(query);
  // The T of "82 Bond St T" is Toronto on its way, not a unit.
  const [marker, last] = whole.name.slice(-2).map(({ folded }) => folded);
  const typed = strictReadings(whole, gazetteer).filter(
    ({ unit }) => !(unit?.toLowerCase() === last && /^[a-z]$/.test(last ?? '') && !UNIT_MARKERS.has(marker ?? '')),
  );
  const completed = [
    // A completed town is of no use as the name of a street or a shop.
    ...withTownCompleted(whole, gazetteer, options).flatMap((reading) =>
      strictReadings(reading, gazetteer).filter(({ towns }) => towns.at(-1) === reading.name.at(-1)?.word),
    ),
    ...withWordCompleted(whole).flatMap((reading) => strictReadings(reading, gazetteer)),
  ];
  const unfinished = typed.filter(({ name, cross }) => name.length > 0 && (cross ?? name).at(-1) === whole.name.at(-1));
  const readings = [...typed, ...completed];
  const interpretations = [
    // In "M5H 2", the 2 is no street.
    ...readings
      .filter(({ postcode, name }) => !(postcode?.length === 3 && name.length === 1 && name[0]?.folded.length === 1))
      .flatMap((reading) => interpreter.interpret(reading, 'exact')),
    ...unfinished.flatMap((reading) => interpreter.interpret(reading, 'unfinished')),
  ];
  const matches = await attempt(context, readings, interpretations, options);
  const results =
    matches.length > 0
      ? rank(matches, { ...options, isTyping: true }, gazetteer)
      : await search(context, query, options);
  // How well a result matches cannot be told until the typing is done.
  const unjudged = {
    match_type: 'unknown',
    match_reasons: undefined,
    confidence: undefined,
    ignored: undefined,
  } as const;
  return results.map((result) => Object.assign(result, unjudged));
}
