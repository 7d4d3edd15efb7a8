import { append } from '@/lib/collections';

/** Joins a relation's ways end to end into closed rings of node ids. Nothing if any of them stays open. */
export function joinRings(ways: number[][]): number[][] | undefined {
  const unused = new Set(ways.filter((way) => way.length > 1));
  const byEnd = new Map<number | undefined, number[][]>();
  for (const way of unused) for (const end of [way[0], way.at(-1)]) append(byEnd, end, way);
  const rings: number[][] = [];
  for (const first of unused) {
    unused.delete(first);
    const ring = [...first];
    while (ring[0] !== ring.at(-1)) {
      const next = byEnd.get(ring.at(-1))?.find((way) => unused.has(way));
      if (!next) return undefined;
      unused.delete(next);
      for (const ref of (next[0] === ring.at(-1) ? next : next.toReversed()).slice(1)) ring.push(ref);
    }
    rings.push(ring);
  }
  return rings;
}
