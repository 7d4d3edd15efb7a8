import { minBy } from '@/lib/collections';
import type { Dataset } from '@/lib/db/live-data';
import type { Point } from '@/lib/geo/point';

export type Street = [from: Point, to: Point];

const ANY_STREET: Street = [
  [-75.6998, 45.4215],
  [-75.6925, 45.4246],
];

/** Over the sample town's toll bridge, so that an example has a warning to show. */
export const SAMPLE_TRIP: Street = [
  [-85.011, 54],
  [-84.974, 54],
];

/** Examples must run here, so they are set on a street of the dataset that has the most to find around it. */
export function exampleStreet(datasets: Dataset[]): Street {
  const richest = minBy(
    datasets.filter(({ counts, hasRoads }) => hasRoads && counts?.exampleStreet),
    ({ counts }) => -(counts?.pois ?? 0),
  );
  return richest?.counts?.exampleStreet ?? ANY_STREET;
}

/** The route that the manual and the playground show. */
export function exampleTrip(datasets: Dataset[]): Street {
  return datasets.some(({ source }) => source === 'sample') ? SAMPLE_TRIP : exampleStreet(datasets);
}
