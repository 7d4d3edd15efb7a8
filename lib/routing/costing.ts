import { ApiError } from '@/lib/errors';
import type { Point } from '@/lib/geo/point';
import { LONGEST_ROUTE } from './valhalla-config';

export const MODES = ['auto', 'car', 'bicycle', 'pedestrian', 'truck'] as const;
export const AVOIDABLE = ['tolls', 'highways', 'ferries'] as const;

export type Costing = Exclude<(typeof MODES)[number], 'car'>;

export interface TruckOptions {
  height?: number;
  width?: number;
  length?: number;
  weight?: number;
  axle_load?: number;
  axle_count?: number;
  hazmat?: boolean;
  use_truck_route?: number;
}

export interface TravelOptions extends TruckOptions {
  mode: (typeof MODES)[number];
  avoid?: (typeof AVOIDABLE)[number][];
  use_highways?: number;
  use_hills?: number;
  /** The outer rings of areas to stay out of. */
  avoid_areas?: Point[][];
}

/** A point farther than this from any road has no route. */
export const FARTHEST_SNAP = 2_000;

/** Valhalla's own limit, twelve hours. */
const HEAVIEST_PENALTY = 43_200;

function costingOf({ mode }: TravelOptions): Costing {
  return mode === 'car' ? 'auto' : mode;
}

export function locationOf([lon, lat]: Point): object {
  return { lon, lat, search_cutoff: FARTHEST_SNAP };
}

/** The part of a Valhalla request that says how to travel. Only these named, checked fields ever reach it. */
export function costingRequest(options: TravelOptions): object {
  const costing = costingOf(options);
  const avoids = (what: (typeof AVOIDABLE)[number]): 0 | undefined => (options.avoid?.includes(what) ? 0 : undefined);
  const { height = 4.11, width = 2.6, length = 21.64, weight = 21.77, axle_load = 9.07, axle_count = 5 } = options;
  const truck = {
    height,
    width,
    length,
    weight,
    axle_load,
    axle_count,
    hazmat: options.hazmat,
    use_truck_route: options.use_truck_route,
  };
  const preferences = {
    use_tolls: avoids('tolls'),
    use_ferry: avoids('ferries'),
    use_highways: avoids('highways') ?? options.use_highways,
    use_hills: options.use_hills,
    // In our graphs these posts guard the winter roads. In anyone else's, they keep a route in Canada.
    country_crossing_cost: 0,
    country_crossing_penalty: HEAVIEST_PENALTY,
  };
  return {
    costing,
    exclude_polygons: options.avoid_areas,
    costing_options: { [costing]: costing === 'truck' ? { ...preferences, ...truck } : preferences },
  };
}

export function checkSpan(metres: number, options: TravelOptions): void {
  const longest = LONGEST_ROUTE[costingOf(options)];
  if (metres <= longest) return;
  const [asked, limit] = [metres, longest].map((length) => `${Math.ceil(length / 1000).toLocaleString('en-CA')} km`);
  throw new ApiError(
    'bad_request',
    `those points span ${asked} in a straight line; the limit for mode ${options.mode} is ${limit}`,
  );
}
