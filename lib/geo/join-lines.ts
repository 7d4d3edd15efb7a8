import { append } from '@/lib/collections';
import type { Point } from './point';

/** Joins each line to one that starts where it ends, turning none around. For a grid under 2^26 units across. */
export function joinLines(lines: Point[][]): Point[][] {
  if (lines.length < 2) return lines;
  const keyOf = ([x, y]: Point = [0, 0]): number => x * 2 ** 26 + y;
  const ends = new Set(lines.map((line) => keyOf(line.at(-1))));
  const byStart = new Map<number, Point[][]>();
  for (const line of lines) append(byStart, keyOf(line[0]), line);
  const joined: Point[][] = [];
  // Lines that nothing leads to go first, so that a chain is not started in its middle.
  for (const mayFollow of [false, true]) {
    for (const [start, waiting] of byStart) {
      while (waiting.length > 0 && (mayFollow || !ends.has(start))) {
        const chain: Point[] = [];
        for (let next = waiting.pop(); next; next = byStart.get(keyOf(chain.at(-1)))?.pop()) {
          chain.pop();
          for (const point of next) chain.push(point);
        }
        joined.push(chain);
      }
    }
  }
  return joined;
}
