import { type Box, boxContains, boxOf } from './box';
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

/** Keeps the side of a meridian (axis 0) or parallel (axis 1) that `side` points to. Parity is preserved there. */
function clipRings(rings: readonly Ring[], axis: 0 | 1, at: number, side: 1 | -1): Ring[] {
  const keeps = (point: Point): boolean => (point[axis] - at) * side >= 0;
  return rings.flatMap((ring) => {
    const clipped: Ring = [];
    let a = ring.at(-1);
    for (const b of ring) {
      if (a && keeps(a) !== keeps(b)) {
        const fraction = (at - a[axis]) / (b[axis] - a[axis]);
        clipped.push(axis === 0 ? [at, a[1] + (b[1] - a[1]) * fraction] : [a[0] + (b[0] - a[0]) * fraction, at]);
      }
      if (keeps(b)) clipped.push(b);
      a = b;
    }
    return clipped.length >= 3 ? [clipped] : [];
  });
}

/** Halves a polygon until each piece is small, so that a point test costs the same on any size of polygon. */
export function* subdivide(rings: Polygon): Generator<Piece> {
  if (rings.length === 0) return;
  const vertices = rings.flat();
  const box = boxOf(vertices);
  const axis = box[2] - box[0] > box[3] - box[1] ? 0 : 1;
  const [low, high] = axis === 0 ? [box[0], box[2]] : [box[1], box[3]];
  if (vertices.length <= PIECE_VERTICES || high - low < SMALLEST_PIECE_DEGREES) {
    yield { box, rings };
    return;
  }
  for (const side of [-1, 1] as const) yield* subdivide(clipRings(rings, axis, (low + high) / 2, side));
}

export function pieceContains(piece: Piece, point: Point): boolean {
  return boxContains(piece.box, point) && ringsContain(piece.rings, point);
}

/** Whether a polygon, outer ring first, shares any area with a box. */
export function ringsOverlapBox(rings: readonly Ring[], box: Box): boolean {
  const boxArea = (box[2] - box[0]) * (box[3] - box[1]);
  if (boxArea === 0) return ringsContain(rings, [box[0], box[1]]) || ringsContain(rings, [box[2], box[3]]);
  const column = clipRings(clipRings(rings, 0, box[0], 1), 0, box[2], -1);
  const [outer = 0, ...holes] = clipRings(clipRings(column, 1, box[1], 1), 1, box[3], -1).map((ring) =>
    Math.abs(signedArea(ring)),
  );
  return holes.reduce((area, hole) => area - hole, outer) > Math.min(boxArea * 1e-6, 1e-14);
}

/** A point that stands for a polygon: the middle of its widest stretch along its middle parallel. */
export function pointInside(rings: Polygon): Point {
  const box = boxOf(rings[0] ?? []);
  const lat = (box[1] + box[3]) / 2;
  const crossings: number[] = [];
  for (const ring of rings) {
    let a = ring.at(-1);
    for (const b of ring) {
      if (a && a[1] > lat !== b[1] > lat) crossings.push(a[0] + ((b[0] - a[0]) * (lat - a[1])) / (b[1] - a[1]));
      a = b;
    }
  }
  crossings.sort((a, b) => a - b);
  let best = { width: 0, lng: (box[0] + box[2]) / 2 };
  for (let i = 0; i + 1 < crossings.length; i += 2) {
    const [west = 0, east = 0] = crossings.slice(i, i + 2);
    if (east - west > best.width) best = { width: east - west, lng: (west + east) / 2 };
  }
  return [best.lng, lat];
}
