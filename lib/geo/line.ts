import { between, distance, type Point, RADIANS } from './point';

export function* segments(line: readonly Point[]): Generator<[Point, Point]> {
  let previous: Point | undefined;
  for (const point of line) {
    if (previous) yield [previous, point];
    previous = point;
  }
}

export function lineLength(line: readonly Point[]): number {
  let metres = 0;
  for (const [a, b] of segments(line)) metres += distance(a, b);
  return metres;
}

/** The point of a line that is nearest to `target`. */
export function nearestOnLine(line: readonly Point[], target: Point): Point {
  const shrink = Math.cos(target[1] * RADIANS);
  let nearest = line[0] ?? target;
  let lowest = Infinity;
  let a: Point | undefined;
  for (const b of line) {
    if (a) {
      const x = (target[0] - a[0]) * shrink;
      const y = target[1] - a[1];
      const dx = (b[0] - a[0]) * shrink;
      const dy = b[1] - a[1];
      const fraction = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      const squared = (x - fraction * dx) ** 2 + (y - fraction * dy) ** 2;
      if (squared < lowest) {
        lowest = squared;
        nearest = between(a, b, fraction);
      }
    }
    a = b;
  }
  return nearest;
}

/** The point at a fraction of a line's length. */
export function alongLine(line: readonly [Point, ...Point[]] | readonly Point[], fraction: number): Point {
  let remaining = lineLength(line) * fraction;
  for (const [a, b] of segments(line)) {
    const length = distance(a, b);
    if (remaining <= length && length > 0) return between(a, b, remaining / length);
    remaining -= length;
  }
  const end = line.at(-1);
  if (!end) throw new RangeError('A line needs at least one point');
  return end;
}

/** Cuts a line into runs of at most `size` points, each starting where the last one ended. */
export function* splitLine(line: readonly Point[], size: number): Generator<Point[]> {
  for (let start = 0; start < line.length - 1; start += size - 1) yield line.slice(start, start + size);
}
