import { lossyReadings, respeltReadings, strictReadings, wholeReading } from '@/lib/address/grammar';
import type { Reading } from '@/lib/address/reading';
import type { Match } from './fit';
import { interpolate } from './interpolate';
import { type Interpretation, Interpreter } from './interpretations';
import { intersect } from './intersect';
import { areaMatches, lastResorts, matchCandidates } from './matches';
import { passesFilters, rank } from './rank';
import type { GeocodeResult } from './result';
import { retrieve } from './retrieve';
import type { GeocodingContext } from './rows';
import type { SearchOptions } from './search-area';

export const LONGEST_QUERY = 500;

/** With a match this good, the query is taken to be spelt right and to hold nothing but the address. */
const GOOD_ENOUGH = 0.66;
/** Below this, the town is a more honest answer than the match. */
const WORTH_MORE_THAN_THE_TOWN = 0.3;

const bestFit = (matches: Match[]): number => matches.reduce((best, { fit }) => Math.max(best, fit.value), 0);

/** One round of looking: fetches the candidates for these interpretations, and judges them. */
export async function attempt(
  context: GeocodingContext,
  readings: Reading[],
  interpretations: Interpretation[],
  options: SearchOptions,
): Promise<Match[]> {
  const { gazetteer } = context.catalog;
  const candidates = await retrieve(context, interpretations, options);
  const { matches, unnumbered } = matchCandidates(candidates, gazetteer);
  for (const reading of readings) if (reading.name.length === 0) matches.push(...areaMatches(reading, gazetteer));
  const recorded = bestFit(matches.filter((match) => match.found.address && passesFilters(match, options)));
  const promising = unnumbered.filter(
    ({ spansNumber, fallback }) => spansNumber && fallback.fit.value > recorded * 0.7 && fallback.fit.value > 0.1,
  );
  if (promising.length > 0) matches.push(...(await interpolate(context, promising)));
  if (readings.some(({ cross }) => cross)) matches.push(...(await intersect(context, candidates)));
  return matches.filter((match) => passesFilters(match, options));
}

/** Free-text search. The query is first taken at its word; only if that fails are typos and stray words considered. */
export async function search(
  context: GeocodingContext,
  query: string,
  options: SearchOptions,
): Promise<GeocodeResult[]> {
  const { gazetteer, lexicon } = context.catalog;
  const interpreter = new Interpreter(lexicon);
  const exactly = (reading: Reading): Interpretation[] => interpreter.interpret(reading, 'exact');
  const whole = wholeReading(query);
  const strict = strictReadings(whole, gazetteer);
  const matches = await attempt(context, strict, strict.flatMap(exactly), options);
  // A hamlet may be spelt just like a common slip for a city: St. Catherine's, St. Catharines.
  const isHamlet = ({ found }: Match): boolean => found.layer === 'locality' && found.place.population === 0;
  if (bestFit(matches.filter((match) => !isHamlet(match))) >= GOOD_ENOUGH) return rank(matches, options, gazetteer);

  const looser = [...respeltReadings(whole, gazetteer), ...lossyReadings(whole, gazetteer)];
  const misspelt = [...strict, ...looser.filter(({ civic, prior }) => civic && prior > 0.8)];
  const interpretations = [
    ...looser.flatMap(exactly),
    ...misspelt.flatMap((reading) => interpreter.interpret(reading, 'misspelt')),
  ];
  matches.push(
    ...(await attempt(context, [...looser, ...strict.filter(({ cross }) => cross)], interpretations, options)),
  );
  if (bestFit(matches) < WORTH_MORE_THAN_THE_TOWN) {
    matches.push(...lastResorts([...strict, ...looser], gazetteer).filter((match) => passesFilters(match, options)));
  }
  return rank(matches, options, gazetteer);
}
