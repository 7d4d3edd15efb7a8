// How well a record answers a reading. Each part of the query gives a factor up to 1, and they multiply.
import type { Gazetteer, Town } from '@/lib/address/gazetteer';
import { type Place, spellingsOf } from '@/lib/address/place';
import type { Reading } from '@/lib/address/reading';
import { type StreetName, sameType } from '@/lib/address/street-name';
import { significant, startsWithDigit } from '@/lib/address/words';
import { distance, type Point } from '@/lib/geo/point';
import type { Interpretation } from './interpretations';
import { analysedName, keyOfName, streetNamesOf } from './name-cache';
import type { Found, Reason } from './result';
import { surroundingsOf, townsOf } from './search-area';

export interface Fit {
  value: number;
  reasons: readonly Reason[];
}

export interface Match {
  found: Found;
  reading: Reading;
  fit: Fit;
}

export function factor(value: number, ...reasons: Reason[]): Fit {
  return { value, reasons };
}

const PERFECT = factor(1);
const NONE = factor(0);

export function times(a: Fit, b: Fit): Fit {
  return { value: a.value * b.value, reasons: b.reasons.length > 0 ? [...a.reasons, ...b.reasons] : a.reasons };
}

function better(a: Fit, b: Fit): Fit {
  return b.value > a.value ? b : a;
}

function typeFit(asked: StreetName, recorded: StreetName): Fit {
  if (asked.type === recorded.type) return PERFECT;
  if (!asked.type) return factor(0.95);
  if (!recorded.type) return factor(0.92);
  if (sameType(asked.type, recorded.type)) return factor(0.98);
  // 17 Street and 17 Avenue have nothing to do with each other; Elm Street and Elm Avenue are easily confused.
  return factor(startsWithDigit(asked.core[0] ?? '') ? 0.2 : 0.5, 'terms_unmatched');
}

function directionFit(asked: StreetName, recorded: StreetName): Fit {
  if (asked.direction === recorded.direction) return PERFECT;
  if (!asked.direction) return factor(0.95);
  return factor(recorded.direction ? 0.25 : 0.8, 'terms_unmatched');
}

function wordsFit({ key, words, unfinished }: Interpretation, name: { keys: string[]; words: readonly string[] }): Fit {
  const typed = key.slice(1);
  if (!words && !unfinished) return name.keys.includes(typed) ? PERFECT : NONE;
  if (!words) {
    const whole = name.keys.find((own) => own.startsWith(typed));
    return whole ? factor(0.84 + (0.1 * typed.length) / whole.length) : NONE;
  }
  if (!words.every((word) => name.words.includes(word))) return NONE;
  if (unfinished && !name.words.some((word) => word.startsWith(unfinished) && !words.includes(word))) return NONE;
  const count = words.length + (unfinished ? 0.5 : 0);
  return factor(0.55 + (0.35 * count) / Math.max(count, name.words.length), 'fuzzy_match');
}

function spellingFit(interpretation: Interpretation, spelling: string): Fit {
  const asked = interpretation.street;
  if (!asked) return wordsFit(interpretation, analysedName(spelling));
  let best = NONE;
  for (const recorded of streetNamesOf(spelling)) {
    const core = wordsFit(interpretation, { keys: recorded.keys, words: significant(recorded.core) });
    if (core.value > 0)
      best = better(best, times(times(core, typeFit(asked, recorded)), directionFit(asked, recorded)));
  }
  return interpretation.words ? times(best, factor(0.85)) : best;
}

/** An old or unofficial name counts for a little less than one that is displayed. */
function aliasFit(place: Place, spelling: string): Fit {
  const isShown = spelling === place.name || Object.values(place.names ?? {}).includes(spelling);
  return isShown ? PERFECT : factor(place.layer === 'locality' ? 0.88 : 0.97);
}

export function nameFit(interpretation: Interpretation, place: Place): Fit {
  let best = NONE;
  for (const spelling of spellingsOf(place)) {
    best = better(best, times(spellingFit(interpretation, spelling), aliasFit(place, spelling)));
    if (best.value === 1) break;
  }
  return interpretation.misspelt
    ? times(best, factor(interpretation.key.length > 5 ? 0.8 : 0.72, 'fuzzy_match'))
    : best;
}

export function townNameFit(key: string, { place }: Town): Fit {
  const spellings = spellingsOf(place).filter((spelling) => analysedName(spelling).keys.includes(key));
  return spellings.reduce((best, spelling) => better(best, aliasFit(place, spelling)), factor(0.88));
}

/** Whether a record says that it is in another of the city's former cities, or is clearly nearer to one. */
function isInAnotherPart(town: Town, place: Place, point: Point, away: number): boolean {
  if (!town.isFormerCity || !town.parent) return false;
  const others = (town.parent.formerCities ?? []).filter((other) => other !== town);
  if (others.some((other) => place.areas?.includes(other.place.name))) return true;
  return [town.parent, ...others].some((other) => distance(other.point, point) * 1.5 < away);
}

function townFit(key: string, town: Town, { place, point, uncertainty }: Found): Fit {
  const away = Math.max(0, distance(town.point, point) - (place.layer === 'street' ? uncertainty : 0));
  if (away > surroundingsOf(town)) return NONE;
  const names = (known: Town, name: string | null): boolean => name !== null && known.keys.has(keyOfName(name));
  if (names(town, place.city)) return town.partKeys?.has(key) ? factor(0.75, 'city_differs') : PERFECT;
  if (place.areas?.some((area) => names(town, area))) return factor(0.99);
  if (
    town.parent
      ? names(town.parent, place.city) || place.areas?.includes(town.parent.place.name)
      : town.place.category !== 'town'
  ) {
    // Nothing tells where a neighbourhood or a hamlet ends, so nearer is simply better.
    const reach = Math.max(town.reach, 2_500);
    if (away < reach && !isInAnotherPart(town, place, point, away)) return factor(0.98 - (0.05 * away) / reach);
    if (town.parent) return factor(0.72 - (0.1 * away) / surroundingsOf(town), 'city_differs');
  }
  return factor(away < town.reach + 2_000 ? 0.68 : 0.45, 'city_differs');
}

function postcodeFit(postcode: string, found: Found, isInNamedTown: boolean, gazetteer: Gazetteer): Fit {
  const own = (found.address ?? found.place).postcode;
  if (own?.startsWith(postcode)) return PERFECT;
  const verdict = own && !postcode.startsWith(own) ? 'postalcode_differs' : 'postalcode_not_verified';
  if (own?.startsWith(postcode.slice(0, 3))) return factor(0.97, verdict);
  const area = gazetteer.postalArea(postcode);
  const away = area ? distance([area.lng, area.lat], found.point) / area.radius : 0;
  // A wrong code must not sink a good address, but it does choose between equals.
  const nearness = 1 - Math.min(1, away / 5) * (isInNamedTown ? 0.04 : 0.25);
  return factor((own ? 0.94 : 0.97) * nearness, verdict);
}

/** Completes a match with the fit of the town, province and postal code, and with what the reading gave up. */
export function placeMatch(
  reading: Reading,
  found: Found,
  own: Fit,
  gazetteer: Gazetteer,
  townIsTheAnswer = false,
): Match {
  let total = times(own, factor(reading.prior));
  let area: Place | undefined;
  if (reading.towns.length > 0 && !townIsTheAnswer) {
    let best = NONE;
    for (const town of townsOf(reading, gazetteer)) {
      const next = townFit(reading.towns[0] ?? '', town, found);
      if (next.value <= best.value) continue;
      best = next;
      area = town.isFormerCity && next.reasons.length === 0 ? town.place : undefined;
    }
    total = times(total, best);
  }
  if (reading.region && reading.region !== found.place.region) {
    total = times(total, found.place.region ? factor(0.45, 'region_differs') : factor(0.95, 'region_not_verified'));
  }
  if (reading.postcode) total = times(total, postcodeFit(reading.postcode, found, reading.towns.length > 0, gazetteer));
  if (reading.respelt) total = times(total, factor(0.86, 'fuzzy_match'));
  if (reading.lossy) total = times(total, factor(1, 'terms_unmatched'));
  if (reading.mailOnly && !found.address) total = times(total, factor(1, 'mail_only'));
  return { found: area ? { ...found, area } : found, reading, fit: total };
}
