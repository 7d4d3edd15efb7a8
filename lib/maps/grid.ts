// Tiles are drawn on a plane of whole units, x to the east and y to the south. At zoom z it is 4,096 × 2^z across.
import { type Box, growBox } from '@/lib/geo/box';
import { METRES_PER_DEGREE, type Point, project, RADIANS } from '@/lib/geo/point';

export interface Tile {
  z: number;
  x: number;
  y: number;
}

export const MAX_ZOOM = 14;
/** Units across a tile. */
export const EXTENT = 4096;
/** Units to a pixel, on MapLibre's 512-pixel tiles. */
export const PIXEL = EXTENT / 512;
/** Shapes run this far past a tile's edge, so that wide lines are not cut and the cut itself is not seen. */
const BUFFER = 8 * PIXEL;

const EQUATOR = 360 * METRES_PER_DEGREE;

export function toPlane(point: Point, zoom = MAX_ZOOM): Point {
  const [x, y] = project(point);
  const size = EXTENT * 2 ** zoom;
  return [(0.5 + x / EQUATOR) * size, (0.5 - y / EQUATOR) * size];
}

/** Units of the plane at the highest zoom to a metre on the ground, at this y. */
export function unitsPerMetre(y: number): number {
  const size = EXTENT * 2 ** MAX_ZOOM;
  return (size / EQUATOR) * Math.cosh(Math.PI * (1 - (2 * y) / size));
}

/** A tile's square on the plane of a zoom. */
export function squareOf({ z, x, y }: Tile, zoom: number): Box {
  const size = EXTENT * 2 ** (zoom - z);
  return [x * size, y * size, (x + 1) * size, (y + 1) * size];
}

export function withBuffer(square: Box): Box {
  return growBox(square, BUFFER);
}

export function degreesOf({ z, x, y }: Tile): Box {
  const lng = (column: number): number => (column / 2 ** z) * 360 - 180;
  const lat = (row: number): number => Math.atan(Math.sinh(Math.PI * (1 - (2 * row) / 2 ** z))) / RADIANS;
  return [lng(x), lat(y + 1), lng(x + 1), lat(y)];
}

export function ancestorOf({ z, x, y }: Tile, zoom: number): Tile {
  return { z: zoom, x: x >> (z - zoom), y: y >> (z - zoom) };
}

/** The tiles of zoom `z` that a box on the plane of the highest zoom touches. */
export function* tilesIn([left, top, right, bottom]: Box, z: number): Generator<Tile> {
  const size = EXTENT * 2 ** (MAX_ZOOM - z);
  for (let y = Math.floor(top / size); y * size <= bottom; y++)
    for (let x = Math.floor(left / size); x * size <= right; x++) yield { z, x, y };
}
