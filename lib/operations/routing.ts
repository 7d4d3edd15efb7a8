import Negotiator from 'negotiator';
import { z } from 'zod';
import { ApiError } from '@/lib/errors';
import { AVOIDABLE, MODES } from '@/lib/routing/costing';
import { isochrone, isochroneSchema } from '@/lib/routing/isochrone';
import { GEOMETRIES, route, routeSchema } from '@/lib/routing/route';
import { MOST_LOCATIONS } from '@/lib/routing/valhalla-config';
import { checkInCanada } from './coverage';
import * as field from './fields';
import { type Arguments, defineOperation } from './operation';
import { summarizeIsochrone, summarizeRoute } from './summaries';

// The upper bounds are Valhalla's: past them it silently uses its default instead.
const travel = {
  mode: field.oneOf(MODES).default('auto').describe('auto unless given; car is the same'),
  avoid: field
    .list(field.oneOf(AVOIDABLE), 0, AVOIDABLE.length)
    .optional()
    .describe('Used only if there is no reasonable other way'),
  use_highways: field.number(0, 1).optional(),
  use_hills: field.number(0, 1).optional(),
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

const directions = {
  steps: field.flag.optional().describe('Include turn-by-turn steps'),
  language: field.language.optional().describe('fr for steps in French'),
  geometry: field
    .oneOf(GEOMETRIES)
    .optional()
    .describe('simplified (100 points at most) unless given, or full with steps'),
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
    examples: [{ from: [-85.011, 54], to: [-84.974, 54], mode: 'truck', height: 4.1 }],
    unlisted: ['use_highways', 'use_hills'],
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
  async run({ from, to, via = [], ...options }, { catalog, engine }) {
    const stops = [from, ...via, to];
    checkInCanada(catalog.country, stops);
    const routed = await route(engine, stops, { ...options, geometry: geometryFor(options) });
    return { result: routed.route, summary: () => summarizeRoute(routed, options.mode) };
  },
});

export const isochroneOperation = defineOperation({
  name: 'isochrone',
  title: 'Map a travel time',
  description: 'Draws the area that can be reached from a point in Canada within some minutes, as GeoJSON polygons.',
  service: 'route',
  rest: { path: '/isochrone', methods: ['GET', 'POST'], names: { center: 'near' } },
  skill: {
    tags: ['routing', 'isochrone', 'travel-time', 'canada'],
    examples: [{ center: [-85, 54], minutes: [5, 10], mode: 'pedestrian' }],
    unlisted: ['avoid', 'use_highways', 'use_hills'],
  },
  input: z.object({
    center: field.point.describe('[longitude, latitude]'),
    minutes: field.list(field.number(1, 120), 1, 4).describe('One to four travel times, each up to 120'),
    ...travel,
  }),
  output: isochroneSchema,
  async run({ center, minutes, ...options }, { catalog, engine }) {
    checkInCanada(catalog.country, [center]);
    const result = await isochrone(engine, center, minutes, options);
    return { result, summary: () => summarizeIsochrone(result, options.mode) };
  },
});
