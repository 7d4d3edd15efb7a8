import { readFileSync } from 'node:fs';
import { PbfReader } from 'pbf';
import { packageFile } from '@/lib/package-files';
import { cellsOf, type Feature, readFeatures } from './cells';
import type { Tile } from './grid';

/** Natural Earth has no more detail to give than this zoom shows. */
export const DEFAULT_MAP_ZOOM = 8;

let cells: Map<number, Uint8Array> | undefined;

function readCells(): Map<number, Uint8Array> {
  const pbf = new PbfReader(readFileSync(packageFile('dist', 'default-map.bin')));
  const found = new Map<number, Uint8Array>();
  while (pbf.pos < pbf.length) found.set(pbf.readVarint(), pbf.readBytes());
  return found;
}

/** The land, lakes, rivers and boundaries that ship with the package. They are good to a few kilometres. */
export function defaultFeatures(tile: Tile): Feature[] {
  cells ??= readCells();
  const found = cellsOf(tile, Math.min(tile.z, DEFAULT_MAP_ZOOM)).flatMap((cell) => {
    const pieces = cells?.get(cell);
    return pieces ? [{ dataset: 0, cell, pieces }] : [];
  });
  return readFeatures(found, tile);
}

/** Closer in than this zoom, there is only North America. */
export const WORLD_ZOOM = 4;
/** The corners of North America, as tiles. */
export const CONTINENT: [northWest: Tile, southEast: Tile] = [
  { z: WORLD_ZOOM, x: 0, y: 0 },
  { z: WORLD_ZOOM, x: 6, y: 6 },
];
