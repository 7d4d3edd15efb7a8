import { z } from 'zod';
import { ApiError } from '@/lib/errors';
import { lineLength } from '@/lib/geo/line';
import { distance, type Point } from '@/lib/geo/point';
import { simplifyTo } from '@/lib/geo/simplify';
import { costingOf, costingRequest, FARTHEST_SNAP, locationOf, type TravelOptions } from './costing';
import { type Engine, NO_ROUTE } from './engine';
import { stepSchema, stepsOf } from './steps';
import { type Trip, tripSchema } from './trip';
import { truckReport, truckSchema } from './truck';
import { LONGEST_ROUTE } from './valhalla-config';
import { warningSchema, warningsOf } from './warnings';

export const GEOMETRIES = ['full', 'simplified', 'none'] as const;

export const routeSchema = z.object({
  distanceMeters: z.number(),
  durationSeconds: z.number(),
  geometry: z.object({ type: z.enum(['LineString']), coordinates: z.array(z.array(z.number())) }).optional(),
  steps: z.array(stepSchema).optional(),
  warnings: z.array(warningSchema).optional(),
  truck: truckSchema.optional(),
});

export type Route = z.infer<typeof routeSchema>;

export interface RouteOptions extends TravelOptions {
  steps?: boolean;
  language?: string;
  geometry: (typeof GEOMETRIES)[number];
}

export interface Routed {
  route: Route;
  trip: Trip;
}

const SIMPLIFIED_POINTS = 100;

function checkLength(stops: Point[], options: TravelOptions): void {
  const [metres, longest] = [lineLength(stops), LONGEST_ROUTE[costingOf(options)]];
  if (metres <= longest) return;
  const [asked, limit] = [metres, longest].map((length) => `${Math.ceil(length / 1000).toLocaleString('en-CA')} km`);
  throw new ApiError(
    'bad_request',
    `those points span ${asked} in a straight line; the limit for mode ${options.mode} is ${limit}`,
  );
}

function directionsRequest({ steps, language }: RouteOptions): object {
  // Valhalla has no fr-CA, and answers it in English.
  return {
    directions_type: steps ? 'instructions' : 'maneuvers',
    language: /^fr\b/i.test(language ?? '') ? 'fr-FR' : 'en-US',
  };
}

function describe(trip: Trip, stops: Point[], options: RouteOptions): Route {
  const warnings = warningsOf(trip, stops);
  const coordinates = options.geometry === 'simplified' ? simplifyTo(trip.line, SIMPLIFIED_POINTS) : trip.line;
  return {
    distanceMeters: Math.round(trip.metres),
    durationSeconds: Math.round(trip.seconds),
    geometry: options.geometry === 'none' ? undefined : { type: 'LineString', coordinates },
    steps: options.steps ? stepsOf(trip) : undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
    truck: options.mode === 'truck' ? truckReport(options) : undefined,
  };
}

export async function route(engine: Engine, stops: Point[], options: RouteOptions): Promise<Routed> {
  checkLength(stops, options);
  const request = { locations: stops.map(locationOf), ...costingRequest(options), ...directionsRequest(options) };
  const trip = await engine.call('route', request, tripSchema);
  if (stops.some((stop, at) => distance(stop, trip.snapped[at] ?? stop) > FARTHEST_SNAP))
    throw new ApiError('no_route', NO_ROUTE);
  return { route: describe(trip, stops, options), trip };
}
