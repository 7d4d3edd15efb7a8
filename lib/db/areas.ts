import { nearestOnLine } from '@/lib/geo/line';
import { unpackRuns } from '@/lib/geo/packed-points';
import { distance, type Point } from '@/lib/geo/point';
import { ringsContain } from '@/lib/geo/polygon';
import type { Database } from './connection';
import { isLive, prepared } from './prepared';
import { boxLiteral } from './schema/columns';
import type { features } from './schema/data';

export type FeatureRow = Omit<typeof features.$inferSelect, 'box' | 'geometry'>;

export const FEATURE_COLUMNS = 'f.dataset, f.id, f.layer, f.key, f.name, f.province, f.properties, f.approximate';

const fetchPieces = prepared<
  FeatureRow & { rings: Buffer; isArea: boolean },
  [number[], box: string, layers: string[]]
>(`
  select ${FEATURE_COLUMNS}, piece.rings, piece.is_area as "isArea" from feature_pieces piece
  cross join lateral (select * from features f where f.dataset = piece.dataset and f.id = piece.feature limit 1) f
  where piece.box && $2::text::box and piece.layer = any($3::text[]) and ${isLive('piece')} and not f.approximate
  order by area(f.box), f.dataset desc
`);

/** Metres. No point is ever exactly on a line, or on another point. */
export const NEAR_A_LINE = 25;

function holds(runs: Point[][], isArea: boolean, point: Point): boolean {
  return isArea ? ringsContain(runs, point) : distance(nearestOnLine(runs.flat(), point), point) <= NEAR_A_LINE;
}

/** The features that hold a point, smallest first, each once. Those too coarse to tell are left out. */
export async function areasAt(db: Database, datasets: number[], point: Point, layers: string[]): Promise<FeatureRow[]> {
  const pieces = await fetchPieces(db, datasets, boxLiteral([...point, ...point]), layers);
  return pieces
    .filter(({ rings, isArea }) => holds(unpackRuns(rings), isArea, point))
    .filter((row, at, rows) => rows.findIndex(({ layer, key }) => layer === row.layer && key === row.key) === at);
}
