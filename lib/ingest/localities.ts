import { plainCityName, shortCityName } from '@/lib/address/city-name';
import type { Gazetteer } from '@/lib/address/gazetteer';
import { newPlace, type Place } from '@/lib/address/place';
import { nameKey } from '@/lib/address/words';
import { append, getOrCreate, minBy, unique } from '@/lib/collections';
import { boxCentre, boxOf } from '@/lib/geo/box';
import { distance, type Point, roundDegrees } from '@/lib/geo/point';
import { pointInside, ringsContain } from '@/lib/geo/polygon';
import type { Ballot } from './city-votes';
import { isCityName, statedTown } from './locator';
import type { AreaRecord } from './records';
import { pointOf } from './survey';

const ABOVE_MUNICIPALITIES =
  /\b(?:region|région|regional|county|counties|comté|district|division|mrc|agglomération)\b/i;
const SAME_NAME_APART = 40_000;

function townInside(gazetteer: Gazetteer, area: AreaRecord): Point | undefined {
  const towns = gazetteer.named(nameKey(shortCityName(plainCityName(area.name))));
  return towns.find(({ point }) => area.polygons.some((rings) => ringsContain(rings, point)))?.point;
}

/** OpenStreetMap files Toronto, Ottawa and all of Alberta's municipalities at the level of counties. */
export function isMunicipality(gazetteer: Gazetteer, area: AreaRecord): boolean {
  if (!area.upperTier || gazetteer.provinceAt(pointOf(area)) === 'AB') return true;
  return !ABOVE_MUNICIPALITIES.test(area.name) && townInside(gazetteer, area) !== undefined;
}

/** A municipality can be searched for, and named in an address, whether or not it has a place node. */
export function municipalityPlace(gazetteer: Gazetteer, area: AreaRecord, source: string): Place {
  const name = plainCityName(area.name);
  const [lng, lat] = townInside(gazetteer, area) ?? pointInside(area.polygons[0] ?? []);
  const aliases = unique([area.name, shortCityName(name), ...(area.aliases ?? [])]);
  const fields = { source, sourceId: area.key, name, names: area.names, aliases, category: 'town' };
  return newPlace({ layer: 'locality', ...fields, lng: roundDegrees(lng), lat: roundDegrees(lat) });
}

/** Towns that records name and nothing else knows, each placed among its records. */
export function townsOnlyNamed(gazetteer: Gazetteer, ballots: Ballot[], source: string): Place[] {
  const clustersByKey = new Map<string, { name: string; points: Point[]; isKnown: boolean }[]>();
  const keys = new Map<string, string>();
  for (const { city, point } of ballots) {
    const isNear = ({ points }: { points: Point[] }): boolean => distance(points[0] ?? point, point) < SAME_NAME_APART;
    const key = getOrCreate(keys, city, () => nameKey(plainCityName(city)));
    const cluster = clustersByKey.get(key)?.find(isNear);
    if (cluster) cluster.points.push(point);
    else {
      const isKnown = !isCityName(city) || statedTown(gazetteer, city, point) !== undefined;
      append(clustersByKey, key, { name: plainCityName(city), points: [point], isKnown });
    }
  }
  return [...clustersByKey.values()].flat().flatMap(({ name, points, isKnown }) => {
    if (isKnown) return [];
    const centre = boxCentre(boxOf(points));
    const [lng, lat] = minBy(points, (point) => distance(point, centre)) ?? centre;
    const sourceId = `city/${nameKey(name)}@${lng.toFixed(0)},${lat.toFixed(0)}`;
    return [newPlace({ layer: 'locality', source, sourceId, name, lng, lat, category: 'settlement' })];
  });
}
