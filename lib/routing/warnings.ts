import { z } from 'zod';
import { unique } from '@/lib/collections';
import { distance, type Point } from '@/lib/geo/point';
import type { SeasonalRoads } from '@/lib/geo/seasonal-roads';
import type { Maneuver, Trip } from './trip';

export const warningSchema = z.object({
  code: z.enum(['ENDPOINT_RELOCATED', 'FERRY', 'TOLL', 'SEASONAL_ROAD', 'INCOMPLETE_VEHICLE_PROFILE']),
  message: z.string(),
  where: z.enum(['origin', 'destination', 'route']).optional(),
});

export type Warning = z.infer<typeof warningSchema>;

const UNREMARKABLE_SNAP = 100;

const MOST_NAMES = 6;

function listed(all: (string | null | undefined)[], lead: string): string {
  const names = unique(all.filter(Boolean));
  return names.length > 0
    ? ` (${lead}${names.slice(0, MOST_NAMES).join(', ')}${names.length > MOST_NAMES ? ' and others' : ''})`
    : '';
}

const namesOf = (maneuvers: Maneuver[]): (string | undefined)[] =>
  maneuvers.map(({ street_names }) => street_names?.[0]);

/** A warning if the point was moved far to reach a road. */
export function relocation(stop: Point, moved: Point, where: Warning['where']): Warning[] {
  const metres = Math.round(distance(stop, moved));
  const which = where === 'route' ? `stop at [${stop.join(', ')}]` : where;
  const message = `The ${which} was moved ${metres} m to the nearest usable road, at [${moved.join(', ')}].`;
  return metres > UNREMARKABLE_SNAP ? [{ code: 'ENDPOINT_RELOCATED', where, message }] : [];
}

/** `stops` are the points asked for, in the order visited. */
export function warningsOf(
  { maneuvers, snapped, line }: Trip,
  stops: Point[],
  seasonalRoads: SeasonalRoads,
): Warning[] {
  const warnings = stops.flatMap((stop, at) =>
    relocation(stop, snapped[at] ?? stop, at === 0 ? 'origin' : at === stops.length - 1 ? 'destination' : 'route'),
  );
  const [ferries, tolls] = [maneuvers.filter(({ ferry }) => ferry), maneuvers.filter(({ toll }) => toll)];
  if (ferries.length > 0) {
    const message = `The route takes a ferry${listed(namesOf(ferries), '')}. The time leaves out waiting for it: check the schedule.`;
    warnings.push({ code: 'FERRY', where: 'route', message });
  }
  if (tolls.length > 0)
    warnings.push({
      code: 'TOLL',
      where: 'route',
      message: `The route has a toll${listed(namesOf(tolls), 'on or after ')}.`,
    });
  const seasonal = seasonalRoads.usedBy(line);
  if (seasonal.length > 0) {
    const message = `The route uses a winter, ice or other seasonal road${listed(seasonal, '')}. Check that it is open.`;
    warnings.push({ code: 'SEASONAL_ROAD', where: 'route', message });
  }
  return warnings;
}
