import { z } from 'zod';
import { unique } from '@/lib/collections';
import { distance, type Point } from '@/lib/geo/point';
import type { Maneuver, Trip } from './trip';

export const warningSchema = z.object({
  code: z.enum(['ENDPOINT_RELOCATED', 'FERRY', 'TOLL', 'SEASONAL_ROAD', 'INCOMPLETE_VEHICLE_PROFILE']),
  message: z.string(),
  where: z.enum(['origin', 'destination', 'route']).optional(),
});

export type Warning = z.infer<typeof warningSchema>;

const UNREMARKABLE_SNAP = 100;

function named(maneuvers: Maneuver[]): string {
  const names = unique(maneuvers.flatMap(({ street_names }) => street_names?.slice(0, 1) ?? []));
  return names.length > 0 ? ` (${names.slice(0, 6).join(', ')}${names.length > 6 ? ' and others' : ''})` : '';
}

/** `stops` are the points asked for, in the order visited. */
export function warningsOf({ maneuvers, snapped }: Trip, stops: Point[]): Warning[] {
  const warnings: Warning[] = [];
  for (const [at, stop] of stops.entries()) {
    const moved = snapped[at] ?? stop;
    const metres = Math.round(distance(stop, moved));
    if (metres <= UNREMARKABLE_SNAP) continue;
    const where = at === 0 ? 'origin' : at === stops.length - 1 ? 'destination' : 'route';
    const which = where === 'route' ? `stop at [${stop.join(', ')}]` : where;
    warnings.push({
      code: 'ENDPOINT_RELOCATED',
      where,
      message: `The ${which} was moved ${metres} m to the nearest usable road, at [${moved.join(', ')}].`,
    });
  }
  const [ferries, tolls] = [maneuvers.filter(({ ferry }) => ferry), maneuvers.filter(({ toll }) => toll)];
  if (ferries.length > 0) {
    const message = `The route takes a ferry${named(ferries)}. The time leaves out waiting for it: check the schedule.`;
    warnings.push({ code: 'FERRY', where: 'route', message });
  }
  if (tolls.length > 0)
    warnings.push({ code: 'TOLL', where: 'route', message: `The route has a toll${named(tolls)}.` });
  return warnings;
}
