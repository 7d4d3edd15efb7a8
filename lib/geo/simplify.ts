import simplify from 'simplify-js';
import { boxOf } from './box';
import type { Point } from './point';

export function simplifyWithin(line: Point[], tolerance: number): Point[] {
  if (line.length <= 2) return line;
  return simplify(
    line.map(([x, y]) => ({ x, y })),
    tolerance,
    true,
  ).map(({ x, y }) => [x, y]);
}

/** The line with no more than `most` points, as close to the original as that allows. */
export function simplifyTo(line: Point[], most: number): Point[] {
  if (line.length <= most) return line;
  const [west, south, east, north] = boxOf(line);
  const whole = line.map(([x, y]) => ({ x, y }));
  let [tooFine, enough] = [1e-7, Math.hypot(east - west, north - south) + 1e-6];
  let points = simplify(whole, enough, true);
  for (let step = 0; step < 12 && points.length < most * 0.8; step++) {
    const tolerance = Math.sqrt(tooFine * enough);
    const tried = simplify(whole, tolerance, true);
    if (tried.length > most) tooFine = tolerance;
    else [enough, points] = [tolerance, tried];
  }
  return points.map(({ x, y }) => [x, y]);
}
