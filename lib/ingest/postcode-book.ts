import { newPlace, type Place } from '@/lib/address/place';
import { getOrCreate } from '@/lib/collections';
import { distance, type Point, roundDegrees } from '@/lib/geo/point';
import type { Location } from './locator';

/** Where each whole postal code is, from the addresses that carry it. */
export class PostcodeBook {
  private readonly codes = new Map<string, { degrees: number[]; location: Location }>();
  /** Canada has nearly a million codes, so those of one town share their location. */
  private readonly locations = new Map<string, Location>();

  add(postcode: string, point: Point, location: Location): void {
    const code = getOrCreate(this.codes, postcode, () => ({
      degrees: [],
      location: getOrCreate(this.locations, JSON.stringify(location), () => location),
    }));
    // Unlike push, concat leaves no room to spare.
    if (code.degrees.length < 10) code.degrees = code.degrees.concat(point);
  }

  *places(source: string): Generator<Place> {
    for (const [name, { degrees, location }] of this.codes) {
      const points = Array.from(
        { length: degrees.length / 2 },
        (_, at): Point => [degrees[at * 2] ?? 0, degrees[at * 2 + 1] ?? 0],
      );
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
