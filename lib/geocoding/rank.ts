import type { Gazetteer } from '@/lib/address/gazetteer';
import { importanceOf, isStub } from '@/lib/address/place';
import { unique } from '@/lib/collections';
import { boxContains } from '@/lib/geo/box';
import { distance } from '@/lib/geo/point';
import { distinct, mayNameOneStreet } from './duplicates';
import type { Match } from './fit';
import { type Found, type GeocodeResult, type Reason, toResult } from './result';
import type { SearchOptions } from './search-area';

const FOCUS_SCALE = 25_000;
const WEAKEST_FIT = 0.12;
/** A result that fits less than this much as well as the best is not worth showing beside it. */
const WEAKEST_SHARE = 0.55;
/** How sharply a small lead in score becomes a large lead in probability. */
const SHARPNESS = 30;
const RIVALS_WEIGHED = 8;

export function passesFilters({ found, fit }: Match, { bbox, region, layers }: SearchOptions): boolean {
  return (
    fit.value >= WEAKEST_FIT &&
    (!bbox || boxContains(bbox, found.point)) &&
    (!region || found.place.region === region) &&
    (!layers || layers.includes(found.layer))
  );
}

function scoreOf({ found, fit }: Match, { focus, isTyping }: SearchOptions): number {
  // The length of a street says nothing for an address on it.
  const importance = importanceOf(found.place, found.layer === found.place.layer);
  const nearness = focus ? Math.exp(-distance(focus, found.point) / FOCUS_SCALE) : 0;
  return (fit.value * (1 + 0.5 * importance + (isTyping ? 0.5 : 0.3) * nearness)) / (isTyping ? 2 : 1.8);
}

/** "Sherbrooke West", on one address, yields to Rue Sherbrooke Ouest, even though the query left out "Rue". */
function worthOf({ found: { layer, place } }: Match, matches: Match[]): number {
  const isRealOne = ({ found: { place: other } }: Match): boolean =>
    other.layer === 'street' && !isStub(other) && other.city === place.city && mayNameOneStreet(other.name, place.name);
  return layer === 'street' && isStub(place) && matches.some(isRealOne) ? 0.85 : 1;
}

function isFallback({ fit }: Match): boolean {
  return fit.reasons.includes('housenumber_not_matched');
}

/** A park and the bus stop named after it are not two answers to choose between. Erb Street East and West are. */
function isAnotherAnswer(a: Found, b: Found): boolean {
  if (distance(a.point, b.point) > Math.max(50, a.uncertainty + b.uncertainty)) return true;
  const areOnStreets = a.layer === b.layer && (a.layer === 'street' || a.layer === 'address');
  return areOnStreets && !mayNameOneStreet(a.place.name, b.place.name);
}

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** Orders the matches, and says how sure each is. */
export function rank(matches: Match[], options: SearchOptions, gazetteer: Gazetteer): GeocodeResult[] {
  const scored = matches
    .map((match) => ({
      found: match.found,
      fit: match.fit,
      reading: match.reading,
      score: scoreOf(match, options) * worthOf(match, matches),
    }))
    .sort(
      (a, b) => b.score - a.score || a.found.uncertainty - b.found.uncertainty || a.found.point[0] - b.found.point[0],
    );
  const [best] = scored;
  if (!best) return [];
  const worthShowing = scored.filter(
    (match) => match.fit.value >= best.fit.value * WEAKEST_SHARE && !(best.found.address && isFallback(match)),
  );
  const kept = distinct(worthShowing, Math.max(options.limit, RIVALS_WEIGHED));
  const isTied = ({ fit, score }: typeof best): boolean =>
    fit.value > best.fit.value * 0.98 && score > best.score * 0.92;
  return kept.slice(0, options.limit).map((match) => {
    const { found, fit, reading, score } = match;
    const rivals = kept
      .slice(0, RIVALS_WEIGHED)
      .filter((other) => other.score > score || (other !== match && isAnotherAnswer(found, other.found)));
    const share = 1 / rivals.reduce((sum, rival) => sum + (rival.score / score) ** SHARPNESS, 1);
    const reasons: Reason[] = unique(fit.reasons);
    const result = toResult(found, gazetteer, options.language);
    result.score = rounded(score);
    result.match_type = isFallback(match) ? 'fallback' : reasons.length > 0 ? 'partial' : 'exact';
    if (isTied(match) && rivals.some(isTied)) reasons.push('ambiguous');
    result.match_reasons = reasons;
    result.confidence = rounded(fit.value * share * (isFallback(match) || reasons.includes('mail_only') ? 0.3 : 1));
    result.uncertainty_m = Math.round(found.uncertainty);
    result.ignored = reading.ignored;
    return result;
  });
}
