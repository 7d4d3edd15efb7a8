import { distance, METRES_PER_DEGREE, type Point, project, RADIANS } from './point';

export type Box = [west: number, south: number, east: number, north: number];

export const WORLD: Box = [-180, -90, 180, 90];

/** The box that holds the points, made by growing `box` if one is given. */
export function boxOf(points: Iterable<Point>, box: Box = [Infinity, Infinity, -Infinity, -Infinity]): Box {
  for (const point of points) {
    if (point[0] < box[0]) box[0] = point[0];
    if (point[1] < box[1]) box[1] = point[1];
    if (point[0] > box[2]) box[2] = point[0];
    if (point[1] > box[3]) box[3] = point[1];
  }
  return box;
}

export function boxOfRuns(runs: readonly (readonly Point[])[]): Box {
  return runs.reduce<Box>((box, run) => boxOf(run, box), boxOf([]));
}

export function growBox([west, south, east, north]: Box, margin: number): Box {
  return [west - margin, south - margin, east + margin, north + margin];
}

/** A box that holds everything within `metres` of the given one. */
export function padBox([west, south, east, north]: Box, metres: number): Box {
  const lat = metres / METRES_PER_DEGREE;
  const poleward = Math.min(89.9, Math.max(Math.abs(south), Math.abs(north)) + lat);
  const lng = lat / Math.cos(poleward * RADIANS);
  return [west - lng, south - lat, east + lng, north + lat];
}

export function boxAround([lng, lat]: Point, metres: number): Box {
  return padBox([lng, lat, lng, lat], metres);
}

export function boxCentre(box: Box): Point {
  return [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
}

export function boxContains(box: Box, [lng, lat]: Point): boolean {
  return lng >= box[0] && lng <= box[2] && lat >= box[1] && lat <= box[3];
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];
}

export function boxUnion(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function boxIntersection(a: Box, b: Box): Box | undefined {
  if (!boxesOverlap(a, b)) return undefined;
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function nearestInBox(box: Box, [lng, lat]: Point): Point {
  return [Math.min(box[2], Math.max(box[0], lng)), Math.min(box[3], Math.max(box[1], lat))];
}

export function projectBox([west, south, east, north]: Box): Box {
  return [...project([west, south]), ...project([east, north])];
}

/** Metres across the box that holds the points. */
export function spanOf(points: Iterable<Point>): number {
  const [west, south, east, north] = boxOf(points);
  return distance([west, south], [east, north]);
}
