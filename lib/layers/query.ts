import { FEATURE_COLUMNS, type FeatureRow } from '@/lib/db/areas';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxLiteral } from '@/lib/db/schema/columns';
import { ApiError } from '@/lib/errors';
import { type Box, boxCentre } from '@/lib/geo/box';
import { clipLines, clipToBox } from '@/lib/geo/clip';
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

type Row = FeatureRow & { edgeAreas: Buffer[] | null; edgeLines: Buffer[] | null };
type Page = [number[], layer: string, box: string, after: string, limit: number];

const piecesIn = (test: string): string =>
  `feature_pieces p where p.dataset = f.dataset and p.feature = f.id and ${test}`;

// A feature with a piece wholly inside the box is certainly in it. For the others, the pieces that the box's edge
// crosses come along to be tested.
function pageOf(candidates: string): (db: Database, ...page: Page) => Promise<Row[]> {
  const edge = (test: string): string =>
    `case when not inside.found then array(select p.rings from ${piecesIn(`p.box && $3::text::box and ${test}`)}) end`;
  return prepared<Row, Page>(`
    select ${FEATURE_COLUMNS}, ${edge('p.is_area')} as "edgeAreas", ${edge('not p.is_area')} as "edgeLines"
    from (
      select distinct on (f.key) * from (${candidates}) f
      where f.layer = $2 and f.key > $4 and f.box && $3::text::box and ${isLive('f')}
      order by f.key, f.approximate, f.dataset desc limit $5
    ) f
    cross join lateral (select exists (select from ${piecesIn('p.box <@ $3::text::box')}) as found offset 0) inside
    order by f.key
  `);
}

const CANDIDATES = `select ${FEATURE_COLUMNS}, f.box from features f`;
// Sorting all that a large box holds would make each page cost as much as the layer. But in such a box, the next
// few features by id are enough to fill a page.
const fetchNextFew = pageOf(`${CANDIDATES} where f.layer = $2 and f.key > $4 order by f.key limit 2000`);
const fetchInBox = pageOf(`${CANDIDATES} where f.box && $3::text::box offset 0`);

async function fetchPage(db: Database, page: Page, isLarge: boolean): Promise<Row[]> {
  const rows = isLarge ? await fetchNextFew(db, ...page) : [];
  return rows.length === page[4] ? rows : fetchInBox(db, ...page);
}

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
  checkLayerIds(catalog, [layer]);
  const centre = boxCentre(bbox);
  // The default outlines may miss a small box on the shore altogether.
  const home =
    layer === 'provinces' && catalog.country.contains(centre) ? catalog.gazetteer.provinceAt(centre) : undefined;
  const overlaps = ({ key, approximate, edgeAreas, edgeLines }: Row): boolean =>
    (approximate && key === home) ||
    !edgeAreas ||
    !edgeLines ||
    edgeAreas.some((piece) => ringsOverlapBox(unpackRuns(piece), bbox)) ||
    edgeLines.some((piece) => clipToBox(clipLines, unpackRuns(piece), bbox).length > 0);
  const isLarge = catalog.datasets.some(({ counts }) => (counts?.layers[layer] ?? 0) > 2_000);

  const kept: Row[] = [];
  for (let after: string | undefined = keyAfter(query.cursor, layer); after !== undefined && kept.length <= limit; ) {
    const rows: Row[] = await fetchPage(db, [catalog.datasetIds, layer, boxLiteral(bbox), after, limit + 1], isLarge);
    kept.push(...rows.filter(overlaps));
    after = rows[limit]?.key;
  }
  const page = kept.slice(0, limit);
  return {
    results: await toHits(db, page, query.geometry),
    nextCursor: kept.length > limit ? Buffer.from(`${layer}:${page.at(-1)?.key}`).toString('base64url') : undefined,
  };
}
