import { z } from 'zod';
import type { TruckOptions } from './costing';
import { type Warning, warningSchema } from './warnings';

export const truckSchema = z.object({
  profile: z.record(z.string(), z.unknown()),
  profileComplete: z.boolean(),
  coverage: z.record(z.string(), z.enum(['osm_only', 'not_modelled'])),
  verification: z.enum(['osm_only']),
  warnings: z.array(warningSchema),
});

type TruckReport = z.infer<typeof truckSchema>;

const COVERAGE: TruckReport['coverage'] = {
  height: 'osm_only',
  width: 'osm_only',
  length: 'osm_only',
  weight: 'osm_only',
  axleLoad: 'osm_only',
  axleCount: 'osm_only',
  hazmat: 'osm_only',
  truckRoutes: 'osm_only',
  seasonalLoadRestrictions: 'not_modelled',
  permits: 'not_modelled',
  timeOfDay: 'not_modelled',
};

/** What a truck route was checked against, so that nobody takes it for a permit. */
export function truckReport(options: TruckOptions): TruckReport {
  const { height, width, length, weight, axle_load, axle_count, hazmat, use_truck_route } = options;
  const missing = Object.entries({ height, width, length, weight, axle_load }).flatMap(([name, value]) =>
    value === undefined ? name : [],
  );
  const message = `No ${missing.join(', ')} given, so a standard tractor-trailer's was assumed.`;
  const warnings: Warning[] = missing.length > 0 ? [{ code: 'INCOMPLETE_VEHICLE_PROFILE', message }] : [];
  return {
    profile: {
      height,
      width,
      length,
      weight,
      axleLoad: axle_load,
      axleCount: axle_count,
      hazmat,
      useTruckRoute: use_truck_route,
    },
    profileComplete: missing.length === 0,
    coverage: COVERAGE,
    verification: 'osm_only',
    warnings,
  };
}
