import { getOrCreate, minBy } from '@/lib/collections';
import { boxAround } from '@/lib/geo/box';
import { distance, type Point } from '@/lib/geo/point';
import { BoxIndex } from '@/lib/geo/spatial-index';

/** Records close together that name the same city. */
export interface Ballot {
  city: string;
  point: Point;
  count: number;
}

const VOTING_DISTANCE = 1_500;

export class BallotBox {
  private readonly cells = new Map<string, Ballot>();

  constructor(private readonly cellsPerDegree: number) {}

  add(city: string, point: Point): void {
    const cell = `${Math.round(point[0] * this.cellsPerDegree)},${Math.round(point[1] * this.cellsPerDegree)},${city}`;
    getOrCreate(this.cells, cell, () => ({ city, point, count: 0 })).count++;
  }

  ballots(): Ballot[] {
    return [...this.cells.values()];
  }
}

/** Tells a record's city from the records around it that name theirs. */
export class CityVotes {
  private readonly ballots: BoxIndex<Ballot>;

  constructor(ballots: Ballot[]) {
    this.ballots = new BoxIndex(ballots, ({ point }) => [...point, ...point]);
  }

  winnerAt(point: Point): string | undefined {
    const totals = new Map<string, number>();
    for (const ballot of this.ballots.overlapping(boxAround(point, VOTING_DISTANCE))) {
      // One apartment block must not outvote a street, nor one mistake decide for its neighbours.
      const weight = Math.min(ballot.count, 3) / (distance(ballot.point, point) + 200) ** 2;
      totals.set(ballot.city, (totals.get(ballot.city) ?? 0) + weight);
    }
    return minBy(totals, ([, total]) => -total)?.[0];
  }
}
