import polyline from '@mapbox/polyline';
import { z } from 'zod';
import type { Point } from '@/lib/geo/point';

const signElements = z.array(z.object({ text: z.string() })).optional();

const maneuverSchema = z.object({
  type: z.number(),
  instruction: z.string().optional(),
  street_names: z.array(z.string()).optional(),
  /** Set where the road starts with names that it does not keep throughout. */
  begin_street_names: z.array(z.string()).optional(),
  /** Seconds. */
  time: z.number(),
  /** Kilometres. */
  length: z.number(),
  begin_shape_index: z.number(),
  end_shape_index: z.number(),
  toll: z.boolean().optional(),
  ferry: z.boolean().optional(),
  roundabout_exit_count: z.number().optional(),
  sign: z
    .object({
      exit_number_elements: signElements,
      exit_branch_elements: signElements,
      exit_toward_elements: signElements,
      exit_name_elements: signElements,
    })
    .optional(),
});

export type Maneuver = z.infer<typeof maneuverSchema>;

/** Valhalla's trip, with its legs joined into one line. */
export interface Trip {
  line: Point[];
  /** Their shape indexes point into `line`. */
  maneuvers: Maneuver[];
  /** Where each stop met the road. */
  snapped: Point[];
  metres: number;
  seconds: number;
  /** For each stop in the order visited, its index in the request. */
  order: number[];
  /** A matched trace fell into pieces, and this is only the first. */
  isBroken: boolean;
}

export const tripSchema = z
  .object({
    alternates: z.array(z.unknown()).optional(),
    trip: z.object({
      locations: z.array(z.object({ original_index: z.number().optional() })),
      legs: z.array(z.object({ shape: z.string(), maneuvers: z.array(maneuverSchema) })),
      summary: z.object({ time: z.number(), length: z.number() }),
    }),
  })
  .transform(({ alternates = [], trip: { locations, legs, summary } }): Trip => {
    let line: Point[] = [];
    const maneuvers: Maneuver[] = [];
    const snapped: Point[] = [];
    for (const leg of legs) {
      const points = polyline.decode(leg.shape, 6).map(([lat, lng]): Point => [lng, lat]);
      const joins = String(line.at(-1)) === String(points[0]);
      const offset = line.length - (joins ? 1 : 0);
      snapped.push(...points.slice(0, 1));
      line = line.concat(points.slice(joins ? 1 : 0));
      for (const maneuver of leg.maneuvers) {
        maneuver.begin_shape_index += offset;
        maneuver.end_shape_index += offset;
        maneuver.street_names = maneuver.begin_street_names ?? maneuver.street_names;
        maneuvers.push(maneuver);
      }
    }
    snapped.push(...line.slice(-1));
    const order = locations.map(({ original_index }, at) => original_index ?? at);
    return {
      line,
      maneuvers,
      snapped,
      metres: summary.length * 1000,
      seconds: summary.time,
      order,
      isBroken: alternates.length > 0,
    };
  });
