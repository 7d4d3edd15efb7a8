import { type Geometry, geometryOf } from '@/lib/geo/geometry';
import { isWgs84, type Point } from '@/lib/geo/point';
import type { Polygon } from '@/lib/geo/polygon';
import type { Projection } from './projection';

/** Its message continues a sentence that names the feature. */
export class GeometryError extends Error {}

const DEEPEST_COLLECTION = 8;

function listOf(value: unknown, what: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new GeometryError(`has ${what} that are not a list`);
}

const isSame = (a: Point | undefined, b: Point | undefined): boolean => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/**
 * Reads a GeoJSON geometry into longitude and latitude. Unclosed rings are closed, and a ring that encloses nothing is
 * dropped. Winding, nesting and crossings are left as they are: a point is inside if an odd number of rings hold it.
 */
export function parseGeometry(json: unknown, project: Projection): Geometry {
  const geometry = geometryOf({});
  const point = (position: unknown): Point => {
    const [x, y] = listOf(position, 'coordinates');
    if (typeof x !== 'number' || typeof y !== 'number' || !Number.isFinite(x + y))
      throw new GeometryError('has a position that is not two numbers');
    const degrees = project([x, y]);
    if (isWgs84(degrees)) return degrees;
    const advice =
      Math.abs(x) < 90 && y < -52 && y > -142
        ? 'Longitude must come first'
        : 'Give its coordinate system with --crs, such as EPSG:3347';
    throw new GeometryError(`has the position [${x}, ${y}], which is not a longitude and a latitude. ${advice}`);
  };
  const addLine = (positions: unknown): void => {
    const line = listOf(positions, 'coordinates').map(point);
    if (line.length === 1) geometry.points.push(...line);
    else if (line.length > 1) geometry.lines.push(line);
  };
  const addPolygon = (rings: unknown): void => {
    const polygon: Polygon = [];
    for (const [at, positions] of listOf(rings, 'rings').entries()) {
      const ring = listOf(positions, 'coordinates').map(point);
      if (ring[0] && !isSame(ring[0], ring.at(-1))) ring.push(ring[0]);
      if (ring.length >= 4) polygon.push(ring);
      else if (at === 0) return;
    }
    if (polygon.length > 0) geometry.polygons.push(polygon);
  };
  const adders = new Map<string, (coordinates: unknown) => void>([
    ['point', (position) => void (listOf(position, 'coordinates').length > 0 && geometry.points.push(point(position)))],
    ['linestring', addLine],
    ['polygon', addPolygon],
  ]);

  const add = (value: unknown, depth: number): void => {
    if (value === null || value === undefined) return;
    const { type, coordinates, geometries }: Record<string, unknown> = typeof value === 'object' ? { ...value } : {};
    const kind = String(type).toLowerCase();
    const adder = adders.get(kind.replace(/^multi/, ''));
    if (adder)
      for (const part of kind.startsWith('multi') ? listOf(coordinates, 'coordinates') : [coordinates]) adder(part);
    else if (kind === 'geometrycollection' && depth < DEEPEST_COLLECTION)
      for (const part of listOf(geometries, 'geometries')) add(part, depth + 1);
    else throw new GeometryError(`has a geometry of the unknown type ${JSON.stringify(type)}`);
  };
  add(json, 0);
  return geometry;
}
