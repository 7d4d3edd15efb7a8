import type { z } from 'zod';
import { type GeocodeResult, resultSchema } from '@/lib/geocoding/result';
import { type Hit, hitSchema } from '@/lib/layers/hits';
import { layerSchema } from '@/lib/layers/list';
import { type Isochrone, isochroneSchema } from '@/lib/routing/isochrone';
import { matrixSchema } from '@/lib/routing/matrix';
import { type Route, routeSchema } from '@/lib/routing/route';
import { statusSchema } from '@/lib/routing/status';
import { stepSchema } from '@/lib/routing/steps';
import { truckSchema } from '@/lib/routing/truck';
import { warningSchema } from '@/lib/routing/warnings';

/** The shapes that have a name in OpenAPI, and so a type of their own in a generated client. */
export const NAMED_SHAPES = new Map<z.core.$ZodType, { name: string; example?: unknown }>([
  [
    resultSchema,
    {
      name: 'GeocodeResult',
      example: {
        id: 'sample:address:123',
        name: '123 Main Street, Sampleton',
        layer: 'address',
        lng: -85.003764,
        lat: 53.999838,
        source: 'sample',
        match_type: 'exact',
        precision: 'point',
        address: { housenumber: '123', street: 'Main Street', city: 'Sampleton', region: 'ON', country: 'CA' },
      } satisfies GeocodeResult,
    },
  ],
  [
    routeSchema,
    {
      name: 'Route',
      example: {
        distanceMeters: 222,
        durationSeconds: 20,
        geometry: {
          type: 'LineString',
          coordinates: [
            [-85, 54],
            [-85, 54.002],
          ],
        },
      } satisfies Route,
    },
  ],
  [
    isochroneSchema,
    {
      name: 'Isochrone',
      example: {
        type: 'FeatureCollection',
        features: [
          {
            type: 'Feature',
            properties: { contour: 5 },
            geometry: {
              type: 'Polygon',
              coordinates: [
                [
                  [-85.005, 54],
                  [-85, 53.997],
                  [-84.995, 54],
                  [-85, 54.003],
                  [-85.005, 54],
                ],
              ],
            },
          },
        ],
      } satisfies Isochrone,
    },
  ],
  [matrixSchema, { name: 'Matrix', example: { durations: [[0, 20, null]], distances: [[0, 222, null]] } }],
  [
    hitSchema,
    {
      name: 'Hit',
      example: { layer: 'provinces', id: 'ON', name: 'Ontario', province: 'ON', properties: {} } satisfies Hit,
    },
  ],
  [layerSchema, { name: 'Layer' }],
  [stepSchema, { name: 'Step' }],
  [warningSchema, { name: 'Warning' }],
  [truckSchema, { name: 'TruckReport' }],
  [statusSchema, { name: 'RoutingStatus' }],
]);
