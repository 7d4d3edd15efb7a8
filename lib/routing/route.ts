import { z } from 'zod';
import { ApiError } from '@/lib/errors';
import { lineLength } from '@/lib/geo/line';
import { distance, type Point } from '@/lib/geo/point';
import type { SeasonalRoads } from '@/lib/geo/seasonal-roads';
import { simplifyTo } from '@/lib/geo/simplify';
import { checkSpan, costingRequest, FARTHEST_SNAP, locationOf, type TravelOptions } from './costing';
import { type Engine, NO_ROUTE } from './engine';
import { stepSchema, stepsOf } from './steps';
import { type Trip, tripSchema } from './trip';
import { truckReport, truckSchema } from './truck';
import { WIDEST_TRACE_GAP } from './valhalla-config';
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

export interface RoutingContext {
  engine: Engine;
  catalog: { seasonalRoads: SeasonalRoads };
}

function directionsRequest({ steps, language }: RouteOptions): object {
  // Valhalla has no fr-CA, and answers it in English.
  return {
    directions_type: steps ? 'instructions' : 'maneuvers',
    language: /^fr\b/i.test(language ?? '') ? 'fr-FR' : 'en-US',
  };
}

function describe({ catalog }: RoutingContext, trip: Trip, stops: Point[], options: RouteOptions): Route {
  const warnings = warningsOf(trip, stops, catalog.seasonalRoads);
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

function isFarFromRoads({ snapped }: Trip, stops: Point[]): boolean {
  return stops.some((stop, at) => distance(stop, snapped[at] ?? stop) > FARTHEST_SNAP);
}

async function visit(
  action: 'route' | 'optimized_route',
  context: RoutingContext,
  stops: Point[],
  options: RouteOptions,
): Promise<Routed> {
  const request = { locations: stops.map(locationOf), ...costingRequest(options), ...directionsRequest(options) };
  const trip = await context.engine.call(action, request, tripSchema);
  const visited = trip.order.flatMap((index) => stops.slice(index, index + 1));
  if (isFarFromRoads(trip, visited)) throw new ApiError('no_route', NO_ROUTE);
  return { route: describe(context, trip, visited, options), trip };
}

export function route(context: RoutingContext, stops: Point[], options: RouteOptions): Promise<Routed> {
  checkSpan(lineLength(stops), options);
  return visit('route', context, stops, options);
}

/** The route through all the stops in the quickest order found. The first and the last stay where they are. */
export async function optimizedRoute(
  context: RoutingContext,
  stops: Point[],
  options: RouteOptions,
): Promise<Route & { order: number[] }> {
  checkSpan(Math.max(...stops.flatMap((from) => stops.map((to) => distance(from, to)))), options);
  const { route, trip } = await visit('optimized_route', context, stops, options);
  return { ...route, order: trip.order };
}

/** The route that a GPS trace followed. */
export async function match(context: RoutingContext, trace: Point[], options: RouteOptions): Promise<Route> {
  checkSpan(lineLength(trace), options);
  const gap = trace.findIndex((point, at) => distance(point, trace[at - 1] ?? point) > WIDEST_TRACE_GAP);
  if (gap >= 0) {
    const limit = `${WIDEST_TRACE_GAP / 1000} km`;
    throw new ApiError('bad_request', `coordinates[${gap}] is too far from the point before it; the limit is ${limit}`);
  }
  const request = {
    shape: trace.map(([lon, lat]) => ({ lon, lat })),
    shape_match: 'map_snap',
    ...costingRequest(options),
    ...directionsRequest(options),
  };
  const trip = await context.engine.call('trace_route', request, tripSchema);
  const ends = [...trace.slice(0, 1), ...trace.slice(-1)];
  // Valhalla answers with whatever part it could match.
  if (trip.isBroken || isFarFromRoads(trip, ends))
    throw new ApiError('no_route', `${NO_ROUTE}: part of the trace follows no known road`);
  return describe(context, trip, ends, options);
}
