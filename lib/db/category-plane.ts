import { hashOf } from '@/lib/address/lexicon';
import type { Point } from '@/lib/geo/point';

/** Wider than the projected world. */
const STRETCH = 1e8;

/**
 * Shifts a projected point to its category's own stretch of the plane. One spatial index then holds every
 * category apart, and the nearest museum is found without passing every restaurant on the way.
 */
export function inCategoryPlane(category: string, [x, y]: Point): Point {
  return [x + ((hashOf(category) >>> 0) % 99_991) * STRETCH, y];
}
