import { readFileSync } from 'node:fs';
import { PbfReader } from 'pbf';
import { boxUnion } from '@/lib/geo/box';
import { packageFile } from '@/lib/package-files';
import { cellsOf, type Feature, readFeatures } from './cells';
import { degreesOf, type Tile } from './grid';

/** Its sources have no more detail to give than this zoom shows. */
export const DEFAULT_MAP_ZOOM = 9;
/** Closer in than this zoom, there is only the continent. */
export const WORLD_ZOOM = 4;
/** Its edges are those of tiles at that zoom. */
export const CONTINENT = boxUnion(degreesOf({ z: WORLD_ZOOM, x: 0, y: 0 }), degreesOf({ z: WORLD_ZOOM, x: 6, y: 6 }));

let cells: Map<number, Uint8Array> | undefined;

function readCells(): Map<number, Uint8Array> {
  const pbf = new PbfReader(readFileSync(packageFile('dist', 'default-map.bin')));
  const found = new Map<number, Uint8Array>();
  while (pbf.pos < pbf.length) found.set(pbf.readVarint(), pbf.readBytes());
  return found;
}

/** The land, lakes, rivers and boundaries that ship with the package. The coast is good to a few hundred metres, and the rest to a few kilometres. */
export function defaultFeatures(tile: Tile): Feature[] {
  cells ??= readCells();
  const found = cellsOf(tile, Math.min(tile.z, DEFAULT_MAP_ZOOM)).flatMap((cell) => {
    const pieces = cells?.get(cell);
    return pieces ? [{ dataset: 0, cell, pieces }] : [];
  });
  return readFeatures(found, tile);
}
