import { areasAt, FEATURE_COLUMNS, type FeatureRow } from '@/lib/db/areas';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { isLive, prepared } from '@/lib/db/prepared';
import type { Point } from '@/lib/geo/point';
import { type Hit, toHits } from './hits';
import { checkLayerIds } from './list';

const fetchProvince = prepared<FeatureRow, [number[], code: string]>(`
  select ${FEATURE_COLUMNS} from features f where f.layer = 'provinces' and f.key = $2 and ${isLive('f')}
  order by f.approximate, f.dataset desc limit 1
`);

/** The features that hold a point, in the order of the layers asked for. */
export async function identify(
  db: Database,
  catalog: Catalog,
  point: Point,
  layers: string[],
  withGeometry: boolean,
): Promise<Hit[]> {
  checkLayerIds(catalog, layers);
  const rows = await areasAt(db, catalog.datasetIds, point, layers);
  if (layers.includes('provinces') && !rows.some(({ layer }) => layer === 'provinces')) {
    // The default outlines miss downtown Toronto and cannot tell Ottawa from Gatineau.
    const code = rows.find(({ layer }) => layer === 'municipalities')?.province ?? catalog.gazetteer.provinceAt(point);
    if (code) rows.push(...(await fetchProvince(db, catalog.datasetIds, code)));
  }
  rows.sort((a, b) => layers.indexOf(a.layer) - layers.indexOf(b.layer));
  return toHits(db, rows, withGeometry);
}
