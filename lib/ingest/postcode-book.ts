import { newPlace, type Place } from '@/lib/address/place';
import { getOrCreate } from '@/lib/collections';
import { distance, type Point, roundDegrees } from '@/lib/geo/point';
import type { Location } from './locator';

/** Where each whole postal code is, from the addresses that carry it. */
export class PostcodeBook {
  private readonly codes = new Map<string, { points: Point[]; location: Location }>();

  add(postcode: string, point: Point, location: Location): void {
    const { points } = getOrCreate(this.codes, postcode, () => ({ points: [], location }));
    if (points.length < 5) points.push(point);
  }

  *places(source: string): Generator<Place> {
    for (const [name, { points, location }] of this.codes) {
      // The median, since a code that was typed wrong may lie anywhere.
      const median = (axis: 0 | 1): number =>
        points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1] ?? 0;
      const [lng, lat] = [roundDegrees(median(0)), roundDegrees(median(1))];
      const radius = Math.round(Math.max(...points.map((point) => distance(point, [lng, lat]))));
      const sourceId = name.replace(' ', '');
      yield newPlace({ layer: 'postalcode', source, sourceId, name, postcode: name, lng, lat, radius, ...location });
    }
  }
}
