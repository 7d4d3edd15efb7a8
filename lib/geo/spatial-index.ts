import Flatbush from 'flatbush';
import { type Box, boxAround, boxOf } from './box';
import { nearestOnLine, splitLine } from './line';
import { distance, type Point } from './point';
import { type Piece, type Polygon, pieceContains, subdivide } from './polygon';

/** A fixed set of items, looked up by box. Unlike Flatbush it may be empty. */
export class BoxIndex<T> {
  private readonly tree: Flatbush | undefined;

  constructor(
    private readonly items: readonly T[],
    boxOfItem: (item: T) => Box,
  ) {
    if (items.length === 0) return;
    this.tree = new Flatbush(items.length);
    for (const item of items) this.tree.add(...boxOfItem(item));
    this.tree.finish();
  }

  overlapping(box: Box): T[] {
    const found: T[] = [];
    for (const index of this.tree?.search(...box) ?? []) {
      const item = this.items[index];
      if (item !== undefined) found.push(item);
    }
    return found;
  }
}

export interface Area<T> {
  value: T;
  polygons: readonly Polygon[];
}

/** Which areas hold a point. */
export class AreaIndex<T> {
  private readonly pieces: BoxIndex<Piece & { value: T }>;

  constructor(areas: readonly Area<T>[]) {
    const pieces = areas.flatMap(({ value, polygons }) =>
      polygons.flatMap((polygon) => Array.from(subdivide(polygon), (piece) => ({ ...piece, value }))),
    );
    this.pieces = new BoxIndex(pieces, (piece) => piece.box);
  }

  containing(point: Point): T[] {
    return this.pieces
      .overlapping([point[0], point[1], point[0], point[1]])
      .filter((piece) => pieceContains(piece, point))
      .map((piece) => piece.value);
  }
}

/** Which areas have an edge near a point. */
export class EdgeIndex<T> {
  private readonly runs: BoxIndex<{ value: T; line: Point[] }>;

  constructor(areas: readonly Area<T>[]) {
    const runs = areas.flatMap(({ value, polygons }) =>
      polygons.flat().flatMap((ring) => Array.from(splitLine(ring, 16), (line) => ({ value, line }))),
    );
    this.runs = new BoxIndex(runs, (run) => boxOf(run.line));
  }

  /** Nearest first; an area appears once for each stretch of its edge. */
  near(point: Point, metres: number): T[] {
    return this.runs
      .overlapping(boxAround(point, metres))
      .map(({ value, line }) => ({ value, away: distance(point, nearestOnLine(line, point)) }))
      .filter(({ away }) => away <= metres)
      .sort((a, b) => a.away - b.away)
      .map(({ value }) => value);
  }
}
