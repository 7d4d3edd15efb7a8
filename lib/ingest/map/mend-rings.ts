import { minBy } from '@/lib/collections';
import { lineLength } from '@/lib/geo/line';
import { distance, type Point } from '@/lib/geo/point';
import type { Ring } from '@/lib/geo/polygon';

/** Of a ring's length. With more than this missing, a lake could as well be on either side of its shore. */
const MOST_GUESSED = 0.3;
const MOST_FRAGMENTS = 500;

/** Closes what an extract holds of an outline, end to nearest end. It is good enough to draw, not to answer with. */
export function mendRings(fragments: Point[][]): Ring[] {
  const isClosed = (line: Point[]): boolean => String(line[0]) === String(line.at(-1));
  const rings = fragments.filter(isClosed);
  const unused = new Set(fragments.filter((line) => !isClosed(line)));
  if (unused.size > MOST_FRAGMENTS) return rings;
  for (const first of unused) {
    unused.delete(first);
    let ring = first;
    let guessed = 0;
    for (;;) {
      const gapTo = (point: Point | undefined): number => distance(ring.at(-1) ?? [0, 0], point ?? [0, 0]);
      const gapOf = (line: Point[]): number => Math.min(gapTo(line[0]), gapTo(line.at(-1)));
      const next = minBy(unused, gapOf);
      const closing = gapTo(ring[0]);
      guessed += Math.min(closing, next ? gapOf(next) : Infinity);
      if (!next || closing <= gapOf(next)) break;
      unused.delete(next);
      ring = ring.concat(gapTo(next[0]) <= gapTo(next.at(-1)) ? next : next.toReversed());
    }
    if (guessed <= lineLength(ring) * MOST_GUESSED) rings.push(ring);
  }
  return rings;
}
