import { z } from 'zod';
import { minBy, unique } from '@/lib/collections';
import { ApiError } from '@/lib/errors';
import { pointSchema } from '@/lib/geo/geojson';
import { distance, type Point } from '@/lib/geo/point';
import { costingRequest, FARTHEST_SNAP, locationOf, type TravelOptions } from './costing';
import type { Engine } from './engine';
import { relocation, warningSchema } from './warnings';

export const isochroneSchema = z.object({
  type: z.enum(['FeatureCollection']),
  warnings: z.array(warningSchema).optional(),
  features: z.array(
    z.object({
      type: z.enum(['Feature']),
      properties: z.object({ contour: z.number().describe('minutes') }),
      geometry: z.object({ type: z.enum(['Polygon', 'MultiPolygon']), coordinates: z.array(z.unknown()) }),
    }),
  ),
});

export type Isochrone = z.infer<typeof isochroneSchema>;

// With no road near, Valhalla still draws a small diamond. Only its list of snapped points gives that away.
const replySchema = z.object({
  features: z.array(
    z.union([
      isochroneSchema.shape.features.element,
      z.object({
        properties: z.object({ type: z.literal('snapped') }),
        geometry: z.object({ coordinates: z.array(pointSchema) }),
      }),
      z.object({ properties: z.object({ type: z.literal('input') }) }),
    ]),
  ),
});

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
  const shape = { contours, polygons: true, denoise: 1, show_locations: true };
  const draw = (from: Point): Promise<z.infer<typeof replySchema>> =>
    engine.call('isochrone', { locations: [locationOf(from)], ...costingRequest(options), ...shape }, replySchema);
  const first = await draw(centre);
  const onRoads = first.features.flatMap((feature) =>
    'geometry' in feature && !('type' in feature) ? feature.geometry.coordinates : [],
  );
  const snapped = minBy(onRoads, (point) => distance(point, centre));
  if (!snapped || distance(snapped, centre) > FARTHEST_SNAP)
    throw new ApiError('no_route', 'No route from that point: no road is near it');
  const warnings = relocation(centre, snapped, 'origin');
  // Valhalla lays its grid around the point asked for, which may then miss the road altogether.
  const areas = (warnings.length > 0 ? await draw(snapped) : first).features.filter((feature) => 'type' in feature);
  areas.sort((a, b) => b.properties.contour - a.properties.contour);
  return { type: 'FeatureCollection', features: areas, warnings: warnings.length > 0 ? warnings : undefined };
}
