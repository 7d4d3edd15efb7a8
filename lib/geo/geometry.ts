import type { Point } from './point';
import type { Polygon } from './polygon';

/** Any shape. A GeoJSON GeometryCollection may fill more than one of these. */
export interface Geometry {
  points: Point[];
  lines: Point[][];
  polygons: Polygon[];
}

export function geometryOf(parts: Partial<Geometry>): Geometry {
  return { points: [], lines: [], polygons: [], ...parts };
}

export function verticesOf({ points, lines, polygons }: Geometry): Point[] {
  const vertices = [...points];
  for (const run of [...lines, ...polygons.flat()]) for (const point of run) vertices.push(point);
  return vertices;
}

export function toGeoJson({ points, lines, polygons }: Geometry): object {
  const parts = Object.entries({ Point: points, LineString: lines, Polygon: polygons })
    .filter(([, all]) => all.length > 0)
    .map(([type, all]) =>
      all.length === 1 ? { type, coordinates: all[0] } : { type: `Multi${type}`, coordinates: all },
    );
  return parts.length === 1 && parts[0] ? parts[0] : { type: 'GeometryCollection', geometries: parts };
}
