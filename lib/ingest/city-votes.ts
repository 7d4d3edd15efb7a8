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
  private readonly byCity = new Map<string, { city: string; cells: Map<number, Ballot> }>();

  constructor(private readonly cellsPerDegree: number) {}

  add(name: string, point: Point): void {
    const { cellsPerDegree: scale } = this;
    // A name cut from a file's text would keep a whole chunk of that text in memory.
    const city = this.byCity.get(name)?.city ?? structuredClone(name);
    const { cells } = getOrCreate(this.byCity, city, () => ({ city, cells: new Map<number, Ballot>() }));
    const cell = Math.round(point[0] * scale) * 90 * scale + Math.round(point[1] * scale);
    getOrCreate(cells, cell, () => ({ city, point, count: 0 })).count++;
  }

  ballots(): Ballot[] {
    return [...this.byCity.values()].flatMap(({ cells }) => [...cells.values()]);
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
