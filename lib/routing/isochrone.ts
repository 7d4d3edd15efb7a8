import { z } from 'zod';
import { unique } from '@/lib/collections';
import { ApiError } from '@/lib/errors';
import type { Point } from '@/lib/geo/point';
import { costingRequest, locationOf, type TravelOptions } from './costing';
import type { Engine } from './engine';

export const isochroneSchema = z.object({
  type: z.enum(['FeatureCollection']),
  features: z.array(
    z.object({
      type: z.enum(['Feature']),
      properties: z.object({ contour: z.number().describe('minutes') }),
      geometry: z.object({ type: z.enum(['Polygon', 'MultiPolygon']), coordinates: z.array(z.unknown()) }),
    }),
  ),
});

export type Isochrone = z.infer<typeof isochroneSchema>;

export async function isochrone(
  engine: Engine,
  centre: Point,
  minutes: number[],
  options: TravelOptions,
): Promise<Isochrone> {
  const contours = unique(minutes)
    .sort((a, b) => a - b)
    .map((time) => ({ time }));
  // With a denoise of 1, each contour is its one largest polygon.
  const request = { locations: [locationOf(centre)], ...costingRequest(options), contours, polygons: true, denoise: 1 };
  try {
    const reply = await engine.call('isochrone', request, isochroneSchema);
    reply.features.sort((a, b) => b.properties.contour - a.properties.contour);
    return reply;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'no_route')
      throw new ApiError('no_route', 'No route from that point: no road is near it');
    throw error;
  }
}
