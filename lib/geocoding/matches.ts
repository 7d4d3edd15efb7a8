import type { Gazetteer, Town } from '@/lib/address/gazetteer';
import type { Reading } from '@/lib/address/reading';
import { minBy } from '@/lib/collections';
import type { PlaceRow } from '@/lib/db/place-rows';
import { distance } from '@/lib/geo/point';
import { type Fit, factor, type Match, nameFit, placeMatch, times, townNameFit } from './fit';
import { identityOf } from './name-cache';
import { type Found, foundAddress, foundPlace } from './result';
import type { Candidate } from './retrieve';
import type { AddressCell } from './rows';
import { townsOf } from './search-area';

/** A street that was found, whose number is not among its recorded addresses. */
export interface Unnumbered {
  reading: Reading;
  street: PlaceRow;
  streetFit: Fit;
  spansNumber: boolean;
  /** The street itself, as the answer. */
  fallback: Match;
}

const MOST_NAMESAKES = 60;
const AGREEING_WITHIN = 50;
const TOWN_LINE_WIDTH = 2_000;

export function foundTown(town: Town): Found {
  return foundPlace(town.place, town.reach);
}

/** The address as asked for: with the asker's unit, checked or not, and without anyone else's. */
export function withUnit(reading: Reading, found: Found): [Found, Fit] {
  if (!found.address) return [found, factor(1)];
  const [asked, recorded] = [reading.unit ?? null, found.address.unit];
  if (asked === recorded) return [found, factor(1)];
  const changed = { ...found, address: { ...found.address, unit: asked } };
  return [changed, asked ? factor(0.99, recorded ? 'unit_differs' : 'unit_not_verified') : factor(0.999)];
}

function addressMatches(
  reading: Reading,
  street: PlaceRow,
  cells: AddressCell[],
  streetFit: Fit,
  gazetteer: Gazetteer,
): Match[] {
  const exact = cells.filter((cell) => cell[2] === reading.civic?.suffix);
  const records = exact.length > 0 ? exact : cells;
  // Where records of one address disagree, the one that most others stand near is believed.
  const support = records.map(
    ([lng, lat]) => records.filter((other) => distance([lng, lat], [other[0], other[1]]) < AGREEING_WITHIN).length,
  );
  const mostSupport = Math.max(...support);
  return records.map((cell, at) => {
    const [found, unitFit] = withUnit(reading, foundAddress(street, cell));
    // A record for this very number is better than one for a range that includes it.
    const numberFit =
      exact.length === 0
        ? factor(0.8 * suffixDoubt(reading), 'housenumber_differs')
        : factor(cell[3].includes('-') ? 0.99 : 1);
    const agreement = factor(support[at] === mostSupport || cell[4] === reading.unit ? 1 : 0.9);
    return placeMatch(reading, found, [numberFit, unitFit, agreement].reduce(times, streetFit), gazetteer);
  });
}

/** With no record to confirm it, the E of "3669 E 4th Ave" is a direction and not a suffix. */
export function suffixDoubt({ civic }: Reading): number {
  return /^[NSEWO]$/.test(civic?.suffix ?? '') ? 0.5 : 1;
}

/** Judges the candidates for streets, addresses and named places. */
export function matchCandidates(
  candidates: Candidate[],
  gazetteer: Gazetteer,
): { matches: Match[]; unnumbered: Unnumbered[] } {
  const matches: Match[] = [];
  const unnumbered: Unnumbered[] = [];
  for (const { interpretation, row, addresses, spansNumber } of candidates) {
    const { reading, part } = interpretation;
    if (reading.cross || (part === 'postcode') !== (row.layer === 'postalcode')) continue;
    const own = nameFit(interpretation, row);
    if (own.value === 0) continue;
    if (!reading.civic) {
      const town = row.layer === 'locality' ? gazetteer.townOf(row) : undefined;
      // A building named for its address, or a stop for its corner, is not what those words ask for.
      const isNamesake = row.housenumber === reading.name[0]?.text || row.category === 'transport.bus_stop';
      matches.push(
        placeMatch(
          reading,
          town ? foundTown(town) : foundPlace(row),
          isNamesake ? times(own, factor(0.8)) : own,
          gazetteer,
        ),
      );
    } else if (addresses) matches.push(...addressMatches(reading, row, addresses, own, gazetteer));
    else {
      const fallback = placeMatch(
        reading,
        foundPlace(row),
        times(own, factor(0.6, 'housenumber_not_matched')),
        gazetteer,
      );
      matches.push(fallback);
      unnumbered.push({ reading, street: row, streetFit: own, spansNumber, fallback });
    }
  }
  return { matches: matches.map((match) => acrossTownLine(match, unnumbered)), unnumbered };
}

/**
 * The named town has the street and a neighbour has the number. If the street runs on into the neighbour, that is
 * the address. If the two only share a name, the named town's street is the better answer.
 */
function acrossTownLine(match: Match, unnumbered: Unnumbered[]): Match {
  const { found, fit, reading } = match;
  if (!found.address || !fit.reasons.includes('city_differs')) return match;
  const own = unnumbered.filter(
    ({ street, fallback }) =>
      fallback.reading === reading &&
      !fallback.fit.reasons.includes('city_differs') &&
      fallback.fit.value > 0 &&
      identityOf(street.name) === identityOf(found.place.name),
  );
  const nearest = minBy(own, ({ street }) => distance([street.lng, street.lat], found.point) - street.radius);
  if (!nearest) return match;
  const runsOn = distance(nearest.fallback.found.point, found.point) < nearest.street.radius + TOWN_LINE_WIDTH;
  return {
    ...match,
    fit: {
      ...fit,
      value: runsOn ? nearest.fallback.fit.value * 1.2 : Math.min(fit.value, nearest.fallback.fit.value * 0.75),
    },
  };
}

/** The answers that the gazetteer has for a reading's town, postal area or province. */
export function areaMatches(reading: Reading, gazetteer: Gazetteer, own = factor(1)): Match[] {
  const postal = reading.postcode ? gazetteer.postalArea(reading.postcode) : undefined;
  const [key = '', outerKey] = reading.towns;
  const matches = townsOf(reading, gazetteer)
    .slice(0, MOST_NAMESAKES)
    .map((town) => {
      // Sainte-Catherine is a town near Montréal, but "Ste-Catherine, Montréal" is the street.
      const nesting =
        !outerKey || town.parent?.keys.has(outerKey) || town.keys.has(outerKey)
          ? factor(1)
          : factor(0.7, 'city_differs');
      return placeMatch(reading, foundTown(town), times(times(own, nesting), townNameFit(key, town)), gazetteer, true);
    });
  if (postal) {
    const match = placeMatch({ ...reading, towns: [] }, foundPlace(postal), own, gazetteer);
    // Beside a town, a postal area is the better answer only if it is the smaller.
    const town = minBy(matches, (other) => -other.fit.value)?.found;
    const isSmaller =
      town && placeMatch(reading, match.found, own, gazetteer).fit.value > 0 && postal.radius < town.uncertainty;
    if (!town || isSmaller)
      return [match, ...matches.map((other) => ({ ...other, fit: times(other.fit, factor(0.6)) }))];
  }
  const region =
    reading.region && reading.towns.length === 0 && reading.name.length === 0 && gazetteer.region(reading.region);
  return region ? [placeMatch(reading, foundPlace(region), own, gazetteer)] : matches;
}

/** When nothing by the name is found, the town or postal area that it was said to be in. */
export function lastResorts(readings: Reading[], gazetteer: Gazetteer): Match[] {
  return readings
    .filter(({ name }) => name.length > 0)
    .flatMap((reading) => {
      const ignored = [...reading.ignored, ...[...reading.name, ...(reading.cross ?? [])].map(({ text }) => text)];
      // The fewer words left over, the likelier that the town was read in full.
      const value = 0.25 / (1 + ignored.length / 20);
      const own = reading.civic
        ? factor(value, 'housenumber_not_matched', 'terms_unmatched')
        : factor(value * 0.9, 'terms_unmatched');
      return areaMatches({ ...reading, ignored }, gazetteer, own);
    });
}
