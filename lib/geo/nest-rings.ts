import { type Polygon, type Ring, signedArea } from './polygon';
import { AreaIndex } from './spatial-index';

/** Sorts loose closed rings into polygons by nesting, wound as GeoJSON asks. A lake may have thousands of islands. */
export function nestRings(rings: readonly Ring[]): Polygon[] {
  const largestFirst = rings
    .map((ring) => ({ ring, area: signedArea(ring) }))
    .filter(({ area }) => area !== 0)
    .sort((a, b) => Math.abs(b.area) - Math.abs(a.area));
  // The smallest ring holds no other.
  const holders = new AreaIndex(
    largestFirst.slice(0, -1).map(({ ring }, rank) => ({ value: rank, polygons: [[ring]] })),
  );
  /** By the rank of the outer ring. */
  const polygons = new Map<number, Polygon>();
  for (const [rank, { ring, area }] of largestFirst.entries()) {
    // Rings may touch, so one vertex is not enough to tell that a ring is inside another.
    const samples = [0, 1 / 3, 2 / 3].flatMap((at) => ring.slice(Math.floor(ring.length * at)).slice(0, 1));
    const votes = samples.flatMap((point) => [...new Set(holders.containing(point))]).filter((other) => other < rank);
    const innermost = Math.max(-1, ...votes.filter((other, at) => votes.indexOf(other) !== at));
    const outline = polygons.get(innermost);
    const wound = area > 0 === !outline ? ring : ring.toReversed();
    if (outline) outline.push(wound);
    else polygons.set(rank, [wound]);
  }
  return [...polygons.values()];
}
