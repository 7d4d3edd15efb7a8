import { minBy, unique } from '@/lib/collections';
import { type Box, boxCentre, boxContains, boxOf, boxOfRuns } from './box';
import { type Axis, clipRings, clipToBox } from './clip';
import type { Point } from './point';

export type Ring = Point[];
/** An outer ring and its holes. */
export type Polygon = Ring[];

/** The part of a polygon inside one box, small enough to test quickly. */
export interface Piece {
  box: Box;
  rings: Ring[];
}

const PIECE_VERTICES = 96;
const SMALLEST_PIECE_DEGREES = 1e-6;
/** Degrees. Anything thinner is left over from clipping. */
const HAIRLINE = 1e-11;

export function vertexCount(runs: readonly Ring[]): number {
  return runs.reduce((count, run) => count + run.length, 0);
}

/** Even-odd rule, so holes and either winding need no special care. */
export function ringsContain(rings: readonly Ring[], [lng, lat]: Point): boolean {
  let inside = false;
  for (const ring of rings) {
    let a = ring.at(-1);
    for (const b of ring) {
      if (a && a[1] > lat !== b[1] > lat && lng < a[0] + ((b[0] - a[0]) * (lat - a[1])) / (b[1] - a[1])) {
        inside = !inside;
      }
      a = b;
    }
  }
  return inside;
}

/** In square degrees; positive when counter-clockwise. */
export function signedArea(ring: Ring): number {
  let a = ring.at(-1);
  if (!a) return 0;
  const [x, y] = a;
  let twice = 0;
  for (const b of ring) {
    twice += (a[0] - x) * (b[1] - y) - (b[0] - x) * (a[1] - y);
    a = b;
  }
  return twice / 2;
}

function halves(rings: Polygon, box: Box, axis: Axis): Polygon[] {
  const middle = axis === 0 ? (box[0] + box[2]) / 2 : (box[1] + box[3]) / 2;
  return [clipRings(rings, axis, middle, -1), clipRings(rings, axis, middle, 1)];
}

/** Halves a polygon until each piece is small, so that a point test costs the same on any size of polygon. */
export function* subdivide(rings: Polygon): Generator<Piece> {
  if (rings.length === 0) return;
  const box = boxOfRuns(rings);
  const [width, height, vertices] = [box[2] - box[0], box[3] - box[1], vertexCount(rings)];
  if (vertices > PIECE_VERTICES && Math.max(width, height) >= SMALLEST_PIECE_DEGREES) {
    for (const axis of width > height ? ([0, 1] as const) : ([1, 0] as const)) {
      const parts = halves(rings, box, axis);
      // A cut across the teeth of a comb would only multiply them.
      if (vertexCount(parts.flat()) > vertices * 1.25 + 32) continue;
      for (const part of parts) yield* subdivide(part);
      return;
    }
  }
  yield { box, rings };
}

export function pieceContains(piece: Piece, point: Point): boolean {
  return boxContains(piece.box, point) && ringsContain(piece.rings, point);
}

/** The widest stretch of a parallel that is inside the rings. */
function widestStretch(rings: readonly Ring[], lat: number): { width: number; lng: number } | undefined {
  const crossings: number[] = [];
  for (const ring of rings) {
    let a = ring.at(-1);
    for (const b of ring) {
      if (a && a[1] > lat !== b[1] > lat) crossings.push(a[0] + ((b[0] - a[0]) * (lat - a[1])) / (b[1] - a[1]));
      a = b;
    }
  }
  crossings.sort((a, b) => a - b);
  let best: { width: number; lng: number } | undefined;
  for (let i = 0; i + 1 < crossings.length; i += 2) {
    const [west = 0, east = 0] = crossings.slice(i, i + 2);
    if (east - west > (best?.width ?? 0)) best = { width: east - west, lng: (west + east) / 2 };
  }
  return best;
}

/** Whether rings share any area with a box, by the even-odd rule. */
export function ringsOverlapBox(rings: readonly Ring[], box: Box): boolean {
  const [west, south, east, north] = box;
  if (west === east || south === north) return ringsContain(rings, [west, south]) || ringsContain(rings, [east, north]);
  const clipped = clipToBox(clipRings, rings, box);
  const parallels = unique(clipped.flat().map(([, lat]) => lat)).sort((a, b) => a - b);
  return parallels.slice(1).some((upper, at) => {
    const lower = parallels[at] ?? upper;
    // Not the middle, which is where the two halves of a bow tie meet.
    const stretch = upper - lower > HAIRLINE ? widestStretch(clipped, lower + (upper - lower) * 0.382) : undefined;
    return stretch !== undefined && stretch.width > HAIRLINE;
  });
}

/** A point that stands for a polygon: the middle of its widest stretch along its middle parallel. */
export function pointInside(rings: Polygon): Point {
  const [lng, lat] = boxCentre(boxOf(rings[0] ?? []));
  return [widestStretch(rings, lat)?.lng ?? lng, lat];
}

export function largestPolygon(polygons: readonly Polygon[]): Polygon | undefined {
  return polygons.length === 1 ? polygons[0] : minBy(polygons, ([outer = []]) => -Math.abs(signedArea(outer)));
}

export function ringOfBox([west, south, east, north]: Box): Ring {
  return [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
  ];
}
