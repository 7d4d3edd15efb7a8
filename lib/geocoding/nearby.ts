import type { Category } from '@/lib/address/categories';
import { inCategoryPlane } from '@/lib/db/category-plane';
import { PLACE_COLUMNS, type PlaceRow } from '@/lib/db/place-rows';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxLiteral, pointLiteral } from '@/lib/db/schema/columns';
import { type Box, boxAround, boxIntersection, projectBox } from '@/lib/geo/box';
import { distance, type Point, project } from '@/lib/geo/point';
import { nearestFirst, toNearbyResult } from './by-distance';
import { foundPlace, type GeocodeResult } from './result';
import type { GeocodingContext } from './rows';

export interface NearbyOptions {
  /** Distances are measured from here. */
  centre: Point;
  radius: number | undefined;
  bbox: Box | undefined;
  limit: number;
  language?: string;
}

const MOST_FETCHED = 1_000;

const fetchNearest = prepared<PlaceRow, [number[], categories: string[], points: string[], boxes: string[], number]>(`
  select p.* from unnest($2::text[], $3::text[], $4::text[]) as wanted(category, at, box)
  cross join lateral (
    select ${PLACE_COLUMNS} from places p
    where p.category_at <@ wanted.box::box and p.category = wanted.category and ${isLive('p')}
    order by p.category_at <-> wanted.at::point limit $5
  ) p
`);

export async function nearby(
  { db, catalog }: GeocodingContext,
  categories: Category[],
  options: NearbyOptions,
): Promise<GeocodeResult[]> {
  const { centre, radius, bbox, limit } = options;
  const circle = radius === undefined ? undefined : boxAround(centre, radius);
  const box = circle && bbox ? boxIntersection(circle, bbox) : (circle ?? bbox);
  if (!box) return [];
  const [west, south, east, north] = projectBox(box);
  const ids = categories.map(({ id }) => id);
  const points = ids.map((id) => pointLiteral(inCategoryPlane(id, project(centre))));
  const boxes = ids.map((id) =>
    boxLiteral([...inCategoryPlane(id, [west, south]), ...inCategoryPlane(id, [east, north])]),
  );

  // Duplicates are dropped after the fetch, so where datasets overlap it may take another to fill the list.
  for (let take = limit + 3; ; take *= 3) {
    const rows = await fetchNearest(db, catalog.datasetIds, ids, points, boxes, take);
    const results = nearestFirst(
      rows.map((row) => foundPlace(row)),
      centre,
      radius ?? Infinity,
      limit,
    );
    const isComplete = (id: string): boolean => {
      const own = rows.filter(({ category }) => category === id);
      return (
        own.length < take ||
        own.some((row) => distance(centre, [row.lng, row.lat]) >= (results[limit - 1]?.metres ?? radius ?? Infinity))
      );
    };
    if (take > MOST_FETCHED || ids.every(isComplete))
      return results.map((result) => toNearbyResult(result, catalog.gazetteer, options.language));
  }
}
