import { lineLength } from '@/lib/geo/line';
import { isWgs84, type Point } from '@/lib/geo/point';
import { isObject } from '@/lib/json';
import { LONGEST_AVOIDED_OUTLINE, MOST_AVOIDED_VERTICES } from '@/lib/routing/valhalla-config';
import { field, looksSwapped } from './fields';

const MOST_AREAS = 8;

/** A position may carry an altitude. */
const isPosition = (value: unknown): value is [number, number, ...unknown[]] =>
  Array.isArray(value) && value.length >= 2 && value.every(Number.isFinite);

function outlineOf(rings: unknown): Point[] | undefined {
  const outer: unknown = Array.isArray(rings) ? rings[0] : undefined;
  if (!Array.isArray(outer) || outer.length < 3 || !outer.every(isPosition)) return undefined;
  return outer.map(([lng, lat]) => [lng, lat]);
}

/** Read by hand, since a schema would note each of a hundred thousand bad positions before it refused the first. */
function outlinesOf(area: unknown): (Point[] | undefined)[] {
  const geometry = isObject(area) && isObject(area.geometry) ? area.geometry : area;
  const { type, coordinates }: Record<string, unknown> = isObject(geometry) ? geometry : {};
  if (type === 'MultiPolygon' && Array.isArray(coordinates)) return coordinates.map(outlineOf);
  return [type === 'Polygon' ? outlineOf(coordinates) : undefined];
}

/** GeoJSON polygons, or features that hold them, as their outer rings. */
export const avoidAreas = field<Point[][]>(
  { type: 'array', items: { type: 'object' }, maxItems: MOST_AREAS },
  (value, refuse) => {
    const given = Array.isArray(value) ? value : [value];
    if (given.length > MOST_AREAS) return refuse(`has ${given.length} polygons; the limit is ${MOST_AREAS}`);
    const outlines = given.flatMap(outlinesOf);
    if (!outlines.every((outline) => outline !== undefined))
      return refuse('must be a list of GeoJSON polygons, sent by POST');
    const vertices = outlines.flat();
    if (vertices.some((vertex) => !isWgs84(vertex) || looksSwapped(vertex)))
      return refuse('must be made of [longitude, latitude] points, longitude first');
    if (vertices.length > MOST_AVOIDED_VERTICES)
      return refuse(`has ${vertices.length} vertices; the limit is ${MOST_AVOIDED_VERTICES}`);
    const closed = outlines.map((ring) =>
      String(ring[0]) === String(ring.at(-1)) ? ring : [...ring, ...ring.slice(0, 1)],
    );
    const metres = closed.reduce((sum, ring) => sum + lineLength(ring), 0);
    if (metres > LONGEST_AVOIDED_OUTLINE)
      return refuse(`is ${Math.ceil(metres / 1000)} km around; the limit is ${LONGEST_AVOIDED_OUTLINE / 1000} km`);
    return closed;
  },
);
