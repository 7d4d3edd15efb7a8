import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { ApiError } from '@/lib/errors';
import { spanOf } from '@/lib/geo/box';
import { distance, type Point } from '@/lib/geo/point';
import { checkSpan, costingRequest, FARTHEST_SNAP, locationOf, type TravelOptions } from './costing';
import type { Engine } from './engine';
import { CITY_SPAN } from './valhalla-config';

const grid = z.array(z.array(z.number().nullable()));

export const matrixSchema = z.object({ durations: grid.describe('seconds'), distances: grid.describe('metres') });

export type Matrix = z.infer<typeof matrixSchema>;

const replySchema = z.object({ sources_to_targets: z.object({ durations: grid, distances: grid }) });
const locatedSchema = z.array(
  z.object({ edges: z.array(z.object({ correlated_lon: z.number(), correlated_lat: z.number() })).nullish() }),
);

const FEWEST_SHARED = 8;

type Stop = [index: number, point: Point];

const halves = <T>(items: T[]): T[][] => [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];

/** Times and distances from each origin to each destination, with null where there is no route. */
export async function matrix(
  engine: Engine,
  origins: Point[],
  destinations: Point[],
  options: TravelOptions,
): Promise<Matrix> {
  checkSpan(Math.max(...origins.flatMap((from) => destinations.map((to) => distance(from, to)))), options);
  const costing = costingRequest(options);
  // Valhalla may go round the block to get from a point to itself.
  const empty = (): (number | null)[][] =>
    origins.map((from) => destinations.map((to) => (distance(from, to) === 0 ? 0 : null)));
  const result: Matrix = { durations: empty(), distances: empty() };
  const locations = (stops: Stop[]): object[] => stops.map(([, point]) => locationOf(point));

  /** Valhalla fails a whole matrix for one point that it cannot reach, so a failure is narrowed down. */
  async function fill(sources: Stop[], targets: Stop[], isOnRoads: boolean): Promise<void> {
    if (sources.length === 0 || targets.length === 0) return;
    const request = { sources: locations(sources), targets: locations(targets), ...costing, verbose: false };
    const reply = await engine.call('sources_to_targets', request, replySchema).catch((error: unknown) => {
      if (!(error instanceof ApiError && error.code === 'no_route')) throw error;
    });
    // On foot or by bicycle, it gives a point that has no road near it no distance at all.
    const isSuspect = (found: Matrix): boolean =>
      sources.some(([, from], row) =>
        targets.some(([, to], column) => found.distances[row]?.[column] === 0 && distance(from, to) > FARTHEST_SNAP),
      );
    if (reply && (isOnRoads || !isSuspect(reply.sources_to_targets)))
      return record(sources, targets, reply.sources_to_targets);
    if (!isOnRoads) return fill(await nearRoads(sources), await nearRoads(targets), true);
    if (targets.length > sources.length) for (const half of halves(targets)) await fill(sources, half, true);
    else if (sources.length > 1) for (const half of halves(sources)) await fill(half, targets, true);
  }

  async function nearRoads(stops: Stop[]): Promise<Stop[]> {
    const located = await engine.call('locate', { locations: locations(stops), ...costing }, locatedSchema);
    return stops.filter(([, point], at) =>
      located[at]?.edges?.some((edge) => distance(point, [edge.correlated_lon, edge.correlated_lat]) <= FARTHEST_SNAP),
    );
  }

  function record(sources: Stop[], targets: Stop[], found: Matrix): void {
    for (const [row, [origin]] of sources.entries()) {
      for (const [column, [destination]] of targets.entries()) {
        const [seconds, km] = [found.durations[row]?.[column], found.distances[row]?.[column]];
        if (seconds == null || km == null || result.durations[origin]?.[destination] === 0) continue;
        result.durations[origin]?.splice(destination, 1, Math.round(seconds));
        result.distances[origin]?.splice(destination, 1, Math.round(km * 1000));
      }
    }
  }

  const [sources, targets] = [[...origins.entries()], [...destinations.entries()]];
  // In a city our router searches once from each origin, so they can be shared among its cores at no extra cost.
  const isShared =
    engine.isSidecar && sources.length <= targets.length && spanOf([...origins, ...destinations]) <= CITY_SPAN;
  const parts = isShared ? Math.min(availableParallelism(), Math.ceil(sources.length / FEWEST_SHARED)) : 1;
  await Promise.all(
    Array.from({ length: parts }, (_, part) =>
      fill(
        sources.filter(([index]) => index % parts === part),
        targets,
        false,
      ),
    ),
  );
  return result;
}
