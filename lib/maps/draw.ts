import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';
import { isLive, prepared } from '@/lib/db/prepared';
import { boxCentre, boxContains } from '@/lib/geo/box';
import { BASEMAP, type Cell, cellsOf, type Feature, readFeatures } from './cells';
import { CONTINENT, defaultFeatures, WORLD_ZOOM } from './default-map';
import { encodeTile } from './encode';
import { degreesOf, type Tile } from './grid';
import { placeFeatures } from './places';
import { untangled } from './regions';
import { withShore } from './shore';

const fetchCells = prepared<Cell, [number[], tileset: string, cells: number[]]>(`
  select c.dataset, c.cell::float8, c.pieces from tile_cells c
  where c.tileset = $2 and c.cell = any($3::bigint[]) and ${isLive('c')} order by c.dataset desc, c.cell, c.batch
`);

/** Protomaps' own order: a higher rank is drawn later. */
const rankOf = ({ properties }: Feature): number => Number(properties.sort_rank ?? 0);

export async function drawBasemap(db: Database, catalog: Catalog, tile: Tile): Promise<Uint8Array | undefined> {
  if (tile.z > WORLD_ZOOM && !boxContains(CONTINENT, boxCentre(degreesOf(tile)))) return undefined;
  const cells = await fetchCells(db, catalog.datasetIds, BASEMAP, cellsOf(tile));
  const defaults = defaultFeatures(tile).filter(
    ({ properties: { min_zoom: from = 0, max_zoom: to = tile.z } }) => Number(from) <= tile.z && tile.z <= Number(to),
  );
  const features = withShore([...defaults, ...readFeatures(cells, tile)]);
  return encodeTile([...features.sort((a, b) => rankOf(a) - rankOf(b)), ...placeFeatures(catalog.gazetteer, tile)]);
}

export async function drawOverlay(
  db: Database,
  catalog: Catalog,
  layer: string,
  tile: Tile,
): Promise<Uint8Array | undefined> {
  const cells = await fetchCells(db, catalog.datasetIds, layer, cellsOf(tile));
  // A user's rings may cross or be misfiled, and must be drawn as identify reads them.
  return encodeTile(readFeatures(cells, tile, untangled));
}
