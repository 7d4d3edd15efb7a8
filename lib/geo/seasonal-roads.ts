import { boxOf, padBox } from './box';
import { nearestOnLine, segments, splitLine } from './line';
import { between, distance, type Point } from './point';
import { BoxIndex } from './spatial-index';

export interface SeasonalRoad {
  name: string | null;
  line: Point[];
}

const SAME_ROAD = 1.5;
/** A route that only crosses one is close to it for less than this. */
const SHORTEST_USE = 10;

/** Roads that exist for part of the year. Valhalla knows nothing of them, so a route's line is checked against them. */
export class SeasonalRoads {
  private readonly runs: BoxIndex<SeasonalRoad>;

  constructor(roads: SeasonalRoad[]) {
    const runs = roads.flatMap(({ name, line }) => Array.from(splitLine(line, 16), (run) => ({ name, line: run })));
    this.runs = new BoxIndex(runs, ({ line }) => padBox(boxOf(line), SAME_ROAD));
  }

  /** The names of those that a route follows, with null for one that has none. */
  usedBy(route: Point[]): (string | null)[] {
    const metresOn = new Map<string | null, number>();
    for (const stretch of this.runs.overlapping(boxOf(route)).length > 0 ? splitLine(route, 64) : []) {
      const near = this.runs.overlapping(boxOf(stretch));
      for (const [a, b] of near.length > 0 ? segments(stretch) : []) {
        const isOn = (road: SeasonalRoad, point: Point): boolean =>
          distance(point, nearestOnLine(road.line, point)) < SAME_ROAD;
        const road = near.find((each) => isOn(each, between(a, b, 0.01)) && isOn(each, between(a, b, 0.99)));
        if (road) metresOn.set(road.name, (metresOn.get(road.name) ?? 0) + distance(a, b));
      }
    }
    return [...metresOn].filter(([, metres]) => metres >= SHORTEST_USE).map(([name]) => name);
  }
}
