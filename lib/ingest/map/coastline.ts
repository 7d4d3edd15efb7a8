// OpenStreetMap has no shape for the sea, only lines with the land on one side. On the plane of the tiles, these
// lines keep the land on the side that a positive ring keeps its inside.
import { minBy } from '@/lib/collections';
import type { Box } from '@/lib/geo/box';
import { joinLines } from '@/lib/geo/join-lines';
import type { Point } from '@/lib/geo/point';
import { type Ring, ringOfBox, signedArea } from '@/lib/geo/polygon';

export interface ClosedCoast {
  land: Ring[];
  /** How far the farthest loose end was from the edge of the window. */
  guessed: number;
}

function nearestOnEdge([left, top, right, bottom]: Box, [x, y]: Point): Point {
  const choices: Point[] = [
    [left, y],
    [right, y],
    [x, top],
    [x, bottom],
  ];
  return minBy(choices, (choice) => Math.hypot(choice[0] - x, choice[1] - y)) ?? [x, y];
}

/** From 0 to 4, around the window the positive way, with a corner at each whole number. */
function around([left, top, right, bottom]: Box, [x, y]: Point): number {
  if (y === top) return (x - left) / (right - left);
  if (x === right) return 1 + (y - top) / (bottom - top);
  return y === bottom ? 2 + (right - x) / (right - left) : 3 + (bottom - y) / (bottom - top);
}

/** The land in a window, from the stretches of coast that lie in it. One that stops short is run to the nearest edge. */
export function closeCoast(window: Box, stretches: Point[][]): ClosedCoast {
  const corners = ringOfBox(window);
  const land: Ring[] = [];
  const open: { line: Point[]; from: number; to: number }[] = [];
  let guessed = 0;
  for (const line of joinLines(stretches)) {
    const [first, last] = [line[0], line.at(-1)];
    if (!first || !last) continue;
    if (String(first) === String(last)) {
      land.push(line);
      continue;
    }
    const [start, end] = [nearestOnEdge(window, first), nearestOnEdge(window, last)];
    guessed = Math.max(
      guessed,
      Math.hypot(start[0] - first[0], start[1] - first[1]),
      Math.hypot(end[0] - last[0], end[1] - last[1]),
    );
    open.push({ line: [start, ...line, end], from: around(window, start), to: around(window, end) });
  }
  const largest = minBy(land, (ring) => -Math.abs(signedArea(ring)));
  if (open.length === 0 && largest && signedArea(largest) < 0) land.push(corners);

  const unused = new Set(open);
  for (const first of unused) {
    const ring: Ring = [];
    for (let stretch: typeof first | undefined = first; stretch && unused.delete(stretch); ) {
      const to: number = stretch.to;
      const ahead = ({ from }: typeof first): number => (from - to + 4) % 4;
      for (const point of stretch.line) ring.push(point);
      stretch = minBy([...unused, first], ahead);
      for (let corner = Math.floor(to) + 1; stretch && corner <= to + ahead(stretch); corner++)
        ring.push(corners[corner % 4] ?? [0, 0]);
    }
    land.push(ring);
  }
  return { land, guessed };
}
