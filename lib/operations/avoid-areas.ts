import { z } from 'zod';
import { lineLength } from '@/lib/geo/line';
import { isWgs84, type Point } from '@/lib/geo/point';
import { LONGEST_AVOIDED_OUTLINE, MOST_AVOIDED_VERTICES } from '@/lib/routing/valhalla-config';
import { field, looksSwapped } from './fields';

const MOST_AREAS = 8;

// A position may carry an altitude.
const position = z.tuple([z.number(), z.number()], z.number()).transform(([lng, lat]): Point => [lng, lat]);
const rings = z.tuple([z.array(position).min(3)], z.unknown()).transform(([outer]) => [outer]);
const geometry = z.union([
  z.object({ type: z.literal('Polygon'), coordinates: rings }).transform((shape) => shape.coordinates),
  z
    .object({ type: z.literal('MultiPolygon'), coordinates: z.array(rings) })
    .transform((shape) => shape.coordinates.flat()),
]);
const area = z.union([geometry, z.object({ geometry }).transform((feature) => feature.geometry)]);

/** GeoJSON polygons, or features that hold them, as their outer rings. */
export const avoidAreas = field<Point[][]>(
  { type: 'array', items: { type: 'object' }, maxItems: MOST_AREAS },
  (value, refuse) => {
    const given = Array.isArray(value) ? value : [value];
    if (given.length > MOST_AREAS) return refuse(`has ${given.length} polygons; the limit is ${MOST_AREAS}`);
    const outlines = z.array(area).safeParse(given).data?.flat();
    if (!outlines) return refuse('must be a list of GeoJSON polygons, sent by POST');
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
