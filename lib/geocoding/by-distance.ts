import type { Gazetteer } from '@/lib/address/gazetteer';
import { distance, type Point } from '@/lib/geo/point';
import { distinct } from './duplicates';
import { type Found, type GeocodeResult, toResult } from './result';

export interface Nearby {
  found: Found;
  metres: number;
}

/** The distinct finds within a distance, nearest first. An address comes before the shop at the same point. */
export function nearestFirst(finds: Found[], point: Point, within: number, limit: number): Nearby[] {
  const measured = finds
    .map((found) => ({ found, metres: distance(point, found.point) }))
    .filter(({ metres }) => metres <= within)
    .sort((a, b) => a.metres - b.metres || Number(!a.found.address) - Number(!b.found.address));
  // Merging may have moved a point.
  return distinct(measured, limit)
    .map(({ found }) => ({ found, metres: distance(point, found.point) }))
    .sort((a, b) => a.metres - b.metres);
}

export function toNearbyResult(
  { found, metres }: Nearby,
  gazetteer: Gazetteer,
  language: string | undefined,
): GeocodeResult {
  const result = toResult(found, gazetteer, language);
  result.score = Math.round(1e6 / (1_000 + metres)) / 1000;
  result.distance = Math.round(metres);
  return result;
}
