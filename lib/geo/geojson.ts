import { z } from 'zod';
import { roundDegrees } from './point';

const degrees = z.number().transform(roundDegrees);

export const pointSchema = z.tuple([degrees, degrees]);
export const polygonSchema = z.array(z.array(pointSchema));

/** A GeoJSON Polygon or MultiPolygon, as a list of polygons. */
export const polygonsSchema = z.union([
  z.object({ type: z.literal('Polygon'), coordinates: polygonSchema }).transform((shape) => [shape.coordinates]),
  z
    .object({ type: z.literal('MultiPolygon'), coordinates: z.array(polygonSchema) })
    .transform((shape) => shape.coordinates),
]);
