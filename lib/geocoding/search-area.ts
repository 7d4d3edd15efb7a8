import type { Gazetteer, Town } from '@/lib/address/gazetteer';
import type { Reading } from '@/lib/address/reading';
import { type Box, boxAround, boxIntersection, WORLD } from '@/lib/geo/box';
import { distance, type Point } from '@/lib/geo/point';
import type { ProvinceCode } from '@/lib/geo/provinces';
import type { Layer } from './result';

export interface SearchOptions {
  limit: number;
  language?: string;
  /** Only ranks. */
  focus?: Point;
  /** The query is unfinished, so it says less and the focus says more. */
  isTyping?: boolean;
  bbox?: Box;
  region?: ProvinceCode;
  layers?: readonly Layer[];
}

/** A box to look in. With a centre, the nearest are fetched first; without, the most important. */
export interface SearchArea {
  id: string;
  box: Box;
  centre: Point | undefined;
}

const MOST_NAMESAKES = 5;
const FOCUS_RADIUS = 75_000;

/** How far from a town's centre a record may be and still be said to be in it, or near it. */
export function surroundingsOf(town: Town): number {
  return town.parent ? 8_000 + town.reach * 2 : 25_000 + town.reach * 3;
}

/** The towns that a reading's smallest town may be, given the larger ones and the province named with it. */
export function townsOf({ towns, region }: Reading, gazetteer: Gazetteer): readonly Town[] {
  const [key, outerKey] = towns;
  let named = gazetteer.named(key ?? '');
  if (outerKey) {
    const outers = gazetteer.named(outerKey);
    named = named.filter((town) => outers.some((outer) => distance(outer.point, town.point) < surroundingsOf(outer)));
  }
  const inRegion = region ? named.filter((town) => town.place.region === region) : named;
  return inRegion.length > 0 ? inRegion : named;
}

export function searchAreas(reading: Reading, options: SearchOptions, gazetteer: Gazetteer): SearchArea[] {
  const around = (centre: Point, metres: number): SearchArea => ({
    id: `${centre},${metres}`,
    box: boxAround(centre, metres),
    centre,
  });
  const postal = reading.postcode ? gazetteer.postalArea(reading.postcode) : undefined;
  const hint: Point | undefined = postal ? [postal.lng, postal.lat] : options.focus;
  let areas: SearchArea[];
  if (reading.towns.length > 0) {
    let towns = townsOf(reading, gazetteer).filter(({ place }) => !options.region || place.region === options.region);
    if (hint && towns.length > MOST_NAMESAKES)
      towns = towns.toSorted((a, b) => distance(a.point, hint) - distance(b.point, hint));
    areas = towns.slice(0, MOST_NAMESAKES).map((town) => {
      const area = around(town.point, surroundingsOf(town));
      // In a city with many branches of a shop, those near the focus are the ones wanted.
      return hint && distance(hint, town.point) < town.reach * 2 ? { ...area, centre: hint } : area;
    });
  } else {
    const region = options.region ?? reading.region;
    areas = [{ id: region ?? '', box: (region && gazetteer.country.provinceBox(region)) ?? WORLD, centre: undefined }];
    if (hint) areas.push(around(hint, postal ? postal.radius * 3 : FOCUS_RADIUS));
  }
  const { bbox } = options;
  if (!bbox) return areas;
  return areas.flatMap((area) => {
    const box = boxIntersection(area.box, bbox);
    return box ? [{ ...area, box }] : [];
  });
}
