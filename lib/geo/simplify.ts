import simplify from 'simplify-js';
import { boxOf } from './box';
import type { Point } from './point';

/** The line with no more than `most` points, as close to the original as that allows. */
export function simplifyTo(line: Point[], most: number): Point[] {
  if (line.length <= most) return line;
  const [west, south, east, north] = boxOf(line);
  let points = line.map(([x, y]) => ({ x, y }));
  for (let tolerance = Math.max(east - west, north - south, 1e-6) / 4_000; points.length > most; tolerance *= 1.4) {
    points = simplify(points, tolerance, true);
  }
  return points.map(({ x, y }) => [x, y]);
}
