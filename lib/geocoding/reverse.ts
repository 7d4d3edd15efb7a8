import { plainCityName } from '@/lib/address/city-name';
import type { Town } from '@/lib/address/gazetteer';
import { unique } from '@/lib/collections';
import { areasAt } from '@/lib/db/areas';
import { PLACE_COLUMNS, type PlaceRow } from '@/lib/db/place-rows';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxLiteral, pointLiteral } from '@/lib/db/schema/columns';
import { boxAround, projectBox } from '@/lib/geo/box';
import { nearestOnLine } from '@/lib/geo/line';
import { unpackRuns } from '@/lib/geo/packed-points';
import { distance, type Point, project, RADIANS } from '@/lib/geo/point';
import { type Nearby, nearestFirst, toNearbyResult } from './by-distance';
import { foundTown } from './matches';
import { type Found, foundAddress, foundPlace, type GeocodeResult, type Layer } from './result';
import { ADDRESS_CELL, type AddressCell, type GeocodingContext } from './rows';

export interface ReverseOptions {
  limit: number;
  language?: string;
  layers?: Layer[];
}

/** Beyond this, an address or a street says less about a point than its town does. */
const WITHIN = 1_000;

const MOST_FETCHED = 500;

/** `away` is in projected metres, and for a line it is the distance to its box, so never more than the truth. */
type Row = PlaceRow & { address: AddressCell | null; line: Buffer | null; away: number };

const fetchNearest = prepared<Row, [number[], at: string, box: string, take: number, wanted: string[]]>(`
  select ${PLACE_COLUMNS}, near.address, near.line, near.away from (
    (
      select a.dataset, a.street as id, ${ADDRESS_CELL} as address, null::bytea as line, a.at <-> $2::point as away
      from addresses a where 'address' = any($5::text[]) and a.at <@ $3::box and ${isLive('a')} order by away limit $4
    ) union all (
      select p.dataset, p.id, null, null, p.at <-> $2::point as away
      from places p where 'poi' = any($5::text[]) and p.at <@ $3::box and ${isLive('p')} order by away limit $4
    ) union all (
      select l.dataset, l.street, null, l.line, l.box <-> $2::point as away
      from street_lines l where 'street' = any($5::text[]) and l.box && $3::box and ${isLive('l')} order by away limit $4
    )
    order by away limit $4
  ) near
  cross join lateral (select * from places p where p.dataset = near.dataset and p.id = near.id limit 1) p
`);

function foundRow(row: Row, point: Point): Found {
  // A point cannot tell one unit of a building from another.
  if (row.address) return foundAddress(row, row.address, null);
  const [line] = row.line ? unpackRuns(row.line) : [];
  return line ? { ...foundPlace(row), point: nearestOnLine(line, point) } : foundPlace(row);
}

/** A street is many lines, and datasets may overlap, so it can take a second fetch to be sure of the nearest. */
async function nearestTo(
  { db, catalog }: GeocodingContext,
  point: Point,
  { limit, layers }: ReverseOptions,
): Promise<Nearby[]> {
  const [at, box] = [pointLiteral(project(point)), boxLiteral(projectBox(boxAround(point, WITHIN)))];
  for (let take = limit + 7; ; take *= 2) {
    const rows = await fetchNearest(db, catalog.datasetIds, at, box, take, layers ?? ['address', 'poi', 'street']);
    const results = nearestFirst(
      rows.map((row) => foundRow(row, point)),
      point,
      WITHIN,
      limit,
    );
    const searched = Math.max(...rows.map(({ away }) => away)) * Math.cos(point[1] * RADIANS);
    if (rows.length < take || take > MOST_FETCHED || searched + 1 >= (results[limit - 1]?.metres ?? WITHIN))
      return results;
  }
}

/** The town that a point is in, by its boundary if one is known, then the other towns around. */
async function townsAround(
  { db, catalog }: GeocodingContext,
  point: Point,
  nearest: Nearby | undefined,
): Promise<Town[]> {
  const { gazetteer } = catalog;
  const [boundary] = await areasAt(db, catalog.datasetIds, point, ['municipalities']);
  const name = boundary ? plainCityName(boundary.name) : nearest?.found.place.city;
  const region = gazetteer.provinceAt(point);
  const own =
    (name && gazetteer.namedNear(name, point)) ||
    gazetteer.likeliestTown(point, (town) => town.place.region === region);
  const others = gazetteer.within(point, 25_000).sort((a, b) => distance(a.point, point) - distance(b.point, point));
  return unique(own ? [own, ...others] : others);
}

/** What is at a point: the nearest addresses, places and streets, then its town if those are few. */
export async function reverse(
  context: GeocodingContext,
  point: Point,
  options: ReverseOptions,
): Promise<GeocodeResult[]> {
  const { gazetteer } = context.catalog;
  const { limit, layers } = options;
  const results = await nearestTo(context, point, options);

  const areas: Found[] = [];
  if (results.length < limit && (!layers || layers.includes('locality'))) {
    const towns = await townsAround(context, point, results[0]);
    areas.push(...towns.slice(0, layers ? limit : 1).map(foundTown));
  }
  const code = layers?.includes('region') && gazetteer.provinceAt(point);
  const region = code && gazetteer.region(code);
  if (region) areas.push(foundPlace(region));
  for (const found of areas) results.push({ found, metres: distance(point, found.point) });
  return results.slice(0, limit).map((result) => toNearbyResult(result, gazetteer, options.language));
}
