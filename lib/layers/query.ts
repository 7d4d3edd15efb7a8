import { FEATURE_COLUMNS, type FeatureRow } from '@/lib/db/areas';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxLiteral } from '@/lib/db/schema';
import { ApiError } from '@/lib/errors';
import { type Box, boxCentre } from '@/lib/geo/box';
import { unpackRuns } from '@/lib/geo/packed-points';
import { ringsOverlapBox } from '@/lib/geo/polygon';
import { type Hit, toHits } from './hits';
import { checkLayerIds } from './list';

export interface LayerQuery {
  layer: string;
  bbox: Box;
  limit: number;
  geometry: boolean;
  cursor?: string;
}

type Row = FeatureRow & { edgePieces: Buffer[] | null };

// A feature with a piece wholly inside the box is certainly in it. For the others, the pieces that the box's edge
// crosses come along to be tested.
const fetchPage = prepared<Row, [number[], layer: string, box: string, after: string, limit: number]>(`
  select f.*, case when not exists (
    select from feature_pieces p where p.dataset = f.dataset and p.feature = f.id and p.box <@ $3::text::box
  ) then array(
    select p.rings from feature_pieces p where p.dataset = f.dataset and p.feature = f.id and p.box && $3::text::box
  ) end as "edgePieces"
  from (
    select distinct on (f.key) * from (
      select ${FEATURE_COLUMNS} from features f where f.box && $3::text::box and ${isLive('f')} offset 0
    ) f
    where f.layer = $2 and f.key > $4
    order by f.key, f.approximate, f.dataset desc limit $5
  ) f
  order by f.key
`);

function keyAfter(cursor: string | undefined, layer: string): string {
  const text = Buffer.from(cursor ?? '', 'base64url').toString();
  if (cursor === undefined) return '';
  if (text.startsWith(`${layer}:`) && !text.includes('\0')) return text.slice(layer.length + 1);
  throw new ApiError('bad_request', 'cursor must be the next_cursor of an earlier reply for this layer');
}

/** One page of a layer's features that share area with a box, in order of id. */
export async function queryLayer(
  db: Database,
  catalog: Catalog,
  query: LayerQuery,
): Promise<{ results: Hit[]; nextCursor?: string }> {
  const { layer, bbox, limit } = query;
  checkLayerIds([layer]);
  const centre = boxCentre(bbox);
  // The default outlines may miss a small box on the shore altogether.
  const home =
    layer === 'provinces' && catalog.country.contains(centre) ? catalog.gazetteer.provinceAt(centre) : undefined;
  const overlaps = ({ key, approximate, edgePieces }: Row): boolean =>
    (approximate && key === home) ||
    !edgePieces ||
    edgePieces.some((piece) => ringsOverlapBox(unpackRuns(piece), bbox));

  const kept: Row[] = [];
  for (let after: string | undefined = keyAfter(query.cursor, layer); after !== undefined && kept.length <= limit; ) {
    const rows: Row[] = await fetchPage(db, catalog.datasetIds, layer, boxLiteral(bbox), after, limit + 1);
    kept.push(...rows.filter(overlaps));
    after = rows[limit]?.key;
  }
  const page = kept.slice(0, limit);
  return {
    results: await toHits(db, page, query.geometry),
    nextCursor: kept.length > limit ? Buffer.from(`${layer}:${page.at(-1)?.key}`).toString('base64url') : undefined,
  };
}
