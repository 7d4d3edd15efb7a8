import Negotiator from 'negotiator';
import { z } from 'zod';
import { ApiError } from '@/lib/errors';
import { AVOIDABLE, MODES } from '@/lib/routing/costing';
import { isochrone, isochroneSchema } from '@/lib/routing/isochrone';
import { matrix, matrixSchema } from '@/lib/routing/matrix';
import { GEOMETRIES, match, optimizedRoute, route, routeSchema } from '@/lib/routing/route';
import { routingStatus, statusSchema } from '@/lib/routing/status';
import { MOST_LOCATIONS } from '@/lib/routing/valhalla-config';
import { avoidAreas } from './avoid-areas';
import { checkInCanada } from './coverage';
import * as field from './fields';
import { type Arguments, defineOperation } from './operation';
import { summarizeIsochrone, summarizeRoute } from './summaries';

const EACH_POINT = 'Each [longitude, latitude]';
const MOST_TRACE_POINTS = 2_000;

// The upper bounds are Valhalla's: past them it silently uses its default instead.
const travel = {
  mode: field.oneOf(MODES).default('auto').describe('auto unless given; car is the same'),
  avoid: field
    .list(field.oneOf(AVOIDABLE), 0, AVOIDABLE.length)
    .optional()
    .describe('Used only if there is no reasonable other way'),
  use_highways: field.number(0, 1).optional().describe('0 to 1, how willing to take highways'),
  use_hills: field.number(0, 1).optional().describe('0 to 1, how willing to climb'),
  avoid_areas: avoidAreas.optional().describe('GeoJSON polygons to stay out of'),
  height: field.number(0.1, 10).optional().describe('Truck only: metres; 4.11 unless given'),
  width: field.number(0.1, 10).optional().describe('Truck only: metres; 2.6 unless given'),
  length: field.number(0.1, 50).optional().describe('Truck only: metres; 21.64 unless given'),
  weight: field.number(0.1, 100).optional().describe('Truck only: tonnes; 21.77 unless given'),
  axle_load: field.number(0.1, 40).optional().describe('Truck only: tonnes; 9.07 unless given'),
  axle_count: field.number(2, 20, { whole: true }).optional().describe('Truck only; 5 unless given'),
  hazmat: field.flag.optional().describe('Truck only: carrying dangerous goods'),
  use_truck_route: field
    .number(0, 1)
    .optional()
    .describe('Truck only: 0 to 1, how much to prefer designated truck routes'),
};

const TRUCK_FIELDS = ['height', 'width', 'length', 'weight', 'axle_load', 'axle_count', 'hazmat', 'use_truck_route'];

function truckFieldsOnlyForTrucks(args: Arguments): Arguments {
  if (travel.mode.safeParse(args.mode).data === 'truck') return args;
  return Object.fromEntries(Object.entries(args).filter(([name]) => !TRUCK_FIELDS.includes(name)));
}

const directions = {
  steps: field.flag.optional().describe('Include turn-by-turn steps'),
  language: field.language.optional().describe('fr for steps in French'),
  geometry: field
    .oneOf(GEOMETRIES)
    .optional()
    .describe(
      'simplified has 100 points at most, and steps need full. Unless given, it is simplified in a skill and full in REST',
    ),
};

function restDirections(headers: Headers): Arguments {
  const accepted = headers.get('accept-language');
  const language = accepted
    ? new Negotiator({ headers: { 'accept-language': accepted } }).language(['en', 'fr'])
    : undefined;
  return { geometry: 'full', language };
}

function geometryFor({ steps, geometry }: z.output<z.ZodObject<typeof directions>>): (typeof GEOMETRIES)[number] {
  if (steps && geometry && geometry !== 'full') throw new ApiError('bad_request', 'steps needs geometry to be full');
  return geometry ?? (steps ? 'full' : 'simplified');
}

export const routeOperation = defineOperation({
  name: 'route',
  title: 'Plan a route',
  description:
    'Gives the distance, time and path between points in Canada, by car, truck, bicycle or on foot, with warnings of ferries and tolls. It takes coordinates: find them first with geocode_search.',
  service: 'route',
  rest: { path: '/route', methods: ['GET', 'POST'], names: { language: 'lang' }, defaults: restDirections },
  skill: {
    tags: ['routing', 'directions', 'truck', 'canada'],
    examples: ([from, to]) => [{ from, to, mode: 'truck', height: 4.1 }],
    unlisted: ['use_highways', 'use_hills', 'avoid_areas'],
  },
  input: z.object({
    from: field.point.describe('[longitude, latitude]'),
    to: field.point.describe('[longitude, latitude]'),
    via: field
      .points(0, MOST_LOCATIONS - 2)
      .optional()
      .describe('Stops on the way, in order, each [longitude, latitude]'),
    ...travel,
    ...directions,
  }),
  output: routeSchema,
  relevant: truckFieldsOnlyForTrucks,
  async run({ from, to, via = [], ...options }, context) {
    const stops = [from, ...via, to];
    checkInCanada(context.catalog.country, stops);
    const routed = await route(context, stops, { ...options, geometry: geometryFor(options) });
    return { result: routed.route, summary: () => summarizeRoute(routed, options.mode) };
  },
});

export const isochroneOperation = defineOperation({
  name: 'isochrone',
  title: 'Map a travel time',
  description:
    'Draws the area that can be reached from a point in Canada within some minutes, as GeoJSON polygons. For the time to one known place, use route.',
  service: 'route',
  rest: { path: '/isochrone', methods: ['GET', 'POST'], names: { center: 'near' } },
  skill: {
    tags: ['routing', 'isochrone', 'travel-time', 'canada'],
    examples: ([center]) => [{ center, minutes: [5, 10], mode: 'pedestrian' }],
    unlisted: ['avoid', 'use_highways', 'use_hills', 'avoid_areas'],
  },
  input: z.object({
    center: field.point.describe('[longitude, latitude]'),
    minutes: field.list(field.number(1, 120), 1, 4).describe('One to four travel times, each up to 120'),
    ...travel,
  }),
  output: isochroneSchema,
  relevant: truckFieldsOnlyForTrucks,
  async run({ center, minutes, ...options }, { catalog, engine }) {
    checkInCanada(catalog.country, [center]);
    const result = await isochrone(engine, center, minutes, options);
    return { result, summary: () => summarizeIsochrone(result, options.mode) };
  },
});

export const matrixOperation = defineOperation({
  name: 'matrix',
  title: 'Compute a travel matrix',
  description: 'Gives the time and distance from each of up to 50 origins to each of up to 50 destinations.',
  service: 'route',
  rest: {
    path: '/matrix',
    methods: ['POST'],
    example: ([from, to]) => ({ origins: [from], destinations: [from, to] }),
  },
  input: z.object({
    origins: field.points(1, MOST_LOCATIONS).describe(EACH_POINT),
    destinations: field.points(1, MOST_LOCATIONS).describe(EACH_POINT),
    ...travel,
  }),
  output: matrixSchema,
  relevant: truckFieldsOnlyForTrucks,
  async run({ origins, destinations, ...options }, { catalog, engine }) {
    checkInCanada(catalog.country, [...origins, ...destinations]);
    return { result: await matrix(engine, origins, destinations, options) };
  },
});

export const optimizedRouteOperation = defineOperation({
  name: 'optimized_route',
  title: 'Put stops in order',
  description:
    'Finds a quick order for up to 50 stops, keeping the first and the last, and gives the route through them.',
  service: 'route',
  rest: {
    path: '/optimized-route',
    methods: ['POST'],
    names: { language: 'lang' },
    defaults: restDirections,
    example: ([from, to]) => ({ stops: [from, to, from] }),
  },
  input: z.object({ stops: field.points(3, MOST_LOCATIONS).describe(EACH_POINT), ...travel, ...directions }),
  output: routeSchema.extend({ order: z.array(z.number()) }),
  relevant: truckFieldsOnlyForTrucks,
  async run({ stops, ...options }, context) {
    checkInCanada(context.catalog.country, stops);
    return { result: await optimizedRoute(context, stops, { ...options, geometry: geometryFor(options) }) };
  },
});

export const matchOperation = defineOperation({
  name: 'match',
  title: 'Match a trace to roads',
  description: 'Gives the route that a GPS trace of up to 2,000 points followed.',
  service: 'route',
  rest: {
    path: '/match',
    methods: ['POST'],
    names: { language: 'lang' },
    defaults: restDirections,
    example: (coordinates) => ({ coordinates, mode: 'pedestrian' }),
  },
  input: z.object({ coordinates: field.points(2, MOST_TRACE_POINTS).describe(EACH_POINT), ...travel, ...directions }),
  output: routeSchema,
  relevant: truckFieldsOnlyForTrucks,
  async run({ coordinates, ...options }, context) {
    checkInCanada(context.catalog.country, coordinates);
    return { result: await match(context, coordinates, { ...options, geometry: geometryFor(options) }) };
  },
});

export const routingStatusOperation = defineOperation({
  name: 'routing_status',
  title: 'Check the router',
  description: 'Tells whether routing is ready, and how old its graph is.',
  service: 'route',
  rest: { path: '/routing/status', methods: ['GET'] },
  input: z.object({}),
  output: statusSchema,
  run: async (_, { catalog, engine }) => ({ result: await routingStatus(engine, catalog) }),
});
