import { plainCityName } from '@/lib/address/city-name';
import type { Town } from '@/lib/address/gazetteer';
import { unique } from '@/lib/collections';
import { areasAt } from '@/lib/db/areas';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxLiteral, pointLiteral } from '@/lib/db/schema';
import { boxAround, projectBox } from '@/lib/geo/box';
import { nearestOnLine } from '@/lib/geo/line';
import { unpackRuns } from '@/lib/geo/packed-points';
import { distance, type Point, project } from '@/lib/geo/point';
import { type Nearby, nearestFirst, toNearbyResult } from './by-distance';
import { foundTown } from './matches';
import { type Found, foundAddress, foundPlace, type GeocodeResult, type Layer } from './result';
import { ADDRESS_CELL, type AddressCell, type GeocodingContext, PLACE_COLUMNS, type PlaceRow } from './rows';

export interface ReverseOptions {
  limit: number;
  language?: string;
  layers?: Layer[];
}

/** Beyond this, an address or a street says less about a point than its town does. */
const WITHIN = 1_000;

type Row = PlaceRow & { address: AddressCell | null; line: Buffer | null };

const STREET_OF = (table: string): string =>
  `cross join lateral (select * from places p where p.dataset = ${table}.dataset and p.id = ${table}.street limit 1) p`;

const fetchNearest = prepared<
  Row,
  [number[], at: string, box: string, addresses: number, pois: number, lines: number]
>(`
  select ${PLACE_COLUMNS}, ${ADDRESS_CELL} as address, null::bytea as line from (
    select * from addresses a where a.at <@ $3::text::box and ${isLive('a')} order by a.at <-> $2::text::point limit $4
  ) a ${STREET_OF('a')}
  union all (
    select ${PLACE_COLUMNS}, null, null from places p
    where p.at <@ $3::text::box and ${isLive('p')} order by p.at <-> $2::text::point limit $5
  )
  union all select ${PLACE_COLUMNS}, null, l.line from (
    select * from street_lines l where l.box && $3::text::box and ${isLive('l')} order by l.box <-> $2::text::point limit $6
  ) l ${STREET_OF('l')}
`);

function foundRow(row: Row, point: Point): Found {
  // A point cannot tell one unit of a building from another.
  if (row.address) return foundAddress(row, row.address, null);
  const [line] = row.line ? unpackRuns(row.line) : [];
  return line ? { ...foundPlace(row), point: nearestOnLine(line, point) } : foundPlace(row);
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
  const { gazetteer, datasetIds } = context.catalog;
  const { limit, layers } = options;
  const take = (layer: Layer, count: number): number => (!layers || layers.includes(layer) ? count : 0);
  const rows = await fetchNearest(
    context.db,
    datasetIds,
    pointLiteral(project(point)),
    boxLiteral(projectBox(boxAround(point, WITHIN))),
    take('address', limit + 2),
    take('poi', limit + 1),
    // A street is many short lines, and the nearest box is not always the nearest line.
    take('street', 5 + (layers ? limit * 5 : Math.ceil(limit / 3))),
  );
  const results = nearestFirst(
    rows.map((row) => foundRow(row, point)),
    point,
    WITHIN,
    limit,
  );

  const areas: Found[] = [];
  if (results.length < limit && take('locality', 1)) {
    const towns = await townsAround(context, point, results[0]);
    areas.push(...towns.slice(0, layers ? limit : 1).map(foundTown));
  }
  const code = layers?.includes('region') && gazetteer.provinceAt(point);
  const region = code && gazetteer.region(code);
  if (region) areas.push(foundPlace(region));
  for (const found of areas) results.push({ found, metres: distance(point, found.point) });
  return results.slice(0, limit).map((result) => toNearbyResult(result, gazetteer, options.language));
}
