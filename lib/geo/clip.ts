import type { Box } from './box';
import type { Point } from './point';

export type Axis = 0 | 1;
type Run = readonly Point[];
/** Keeps the side of a meridian (axis 0) or parallel (axis 1) that `side` points to. */
type Clip = (runs: readonly Run[], axis: Axis, at: number, side: 1 | -1) => Point[][];

function crossing(a: Point, b: Point, axis: Axis, at: number): Point {
  const fraction = (at - a[axis]) / (b[axis] - a[axis]);
  return axis === 0 ? [at, a[1] + (b[1] - a[1]) * fraction] : [a[0] + (b[0] - a[0]) * fraction, at];
}

/** A ring stays one ring, running along the cut where it was outside, so the even-odd rule still holds. */
export const clipRings: Clip = (rings, axis, at, side) =>
  rings.flatMap((ring) => {
    const clipped: Point[] = [];
    let a = ring.at(-1);
    for (const b of ring) {
      const isKept = (b[axis] - at) * side >= 0;
      if (a && (a[axis] - at) * side >= 0 !== isKept) clipped.push(crossing(a, b, axis, at));
      if (isKept) clipped.push(b);
      a = b;
    }
    return clipped.length >= 3 ? [clipped] : [];
  });

export const clipLines: Clip = (lines, axis, at, side) => {
  const runs: Point[][] = [];
  for (const line of lines) {
    let run: Point[] | undefined;
    let a: Point | undefined;
    for (const b of line) {
      if ((b[axis] - at) * side >= 0) {
        if (!run) {
          run = a ? [crossing(a, b, axis, at)] : [];
          runs.push(run);
        }
        run.push(b);
      } else {
        if (a) run?.push(crossing(a, b, axis, at));
        run = undefined;
      }
      a = b;
    }
  }
  return runs;
};

export function clipToBox(clip: Clip, runs: readonly Run[], [west, south, east, north]: Box): Point[][] {
  return clip(clip(clip(clip(runs, 0, west, 1), 0, east, -1), 1, south, 1), 1, north, -1);
}
