import { append, getOrCreate } from '@/lib/collections';
import { type Box, boxCentre, boxIntersection, boxOf, growBox, nearestInBox } from '@/lib/geo/box';
import { clipLines, clipToBox } from '@/lib/geo/clip';
import { segments, splitLine } from '@/lib/geo/line';
import { packRuns, unpackRuns } from '@/lib/geo/packed-points';
import { between, type Point } from '@/lib/geo/point';
import { type Ring, ringOfBox, ringsContain } from '@/lib/geo/polygon';
import { RINGS } from '@/lib/maps/cells';
import type { Cutter, Drawing } from '@/lib/maps/cutter';
import { EXTENT, toPlane, unitsPerMetre } from '@/lib/maps/grid';
import { SHORE_LAYERS } from '@/lib/maps/shore';
import { closeCoast } from './coastline';
import { DefaultShore } from './default-shore';

/** Land and sea are settled in squares this wide, about 3 km, so that a flaw in a coastline spoils one square. */
const SQUARE = 2 * EXTENT;
/** Streets are kept dry in spots this wide, about 200 m. */
const SPOT = EXTENT / 8;
const DRY_RADIUS = 2 * SPOT;
/** Metres by which the default map's shores may be out. */
const DEFAULT_ERROR = { sea: 1_500, lake: 8_000 };

const COLUMNS = 2 ** 20;
const keyOf = ([x, y]: Point, size: number): number => Math.floor(y / size) * COLUMNS + Math.floor(x / size);

function boxOfKey(key: number, size: number): Box {
  const [left, top] = [(key % COLUMNS) * size, Math.floor(key / COLUMNS) * size];
  return [left, top, left + size, top + size];
}

const part = (layer: string): Drawing => ({ layer, properties: {}, minZoom: 8, smallest: 0, abuts: true });

/**
 * Sets an extract's shores into the default map. An extract does not say what it covers, so it is believed near its
 * own coastline and lakes, and under its streets.
 */
export class ShoreSurvey {
  private readonly defaults = new DefaultShore();
  /** Packed stretches, by square. */
  private readonly coast = new Map<number, Buffer[]>();
  private readonly lakeShores = new Set<number>();
  private readonly wetSpots = new Set<number>();
  private readonly landBySquare = new Map<number, number>();
  private readonly extent = boxOf([]);

  /** With the land on its left, as OpenStreetMap draws it. */
  addCoast(line: Point[]): void {
    // Halves keep every vertex off the edges of the squares.
    const points = line
      .map((point) => toPlane(point))
      .map(([x, y]): Point => [Math.floor(x) + 0.5, Math.floor(y) + 0.5])
      .reverse();
    boxOf(points, this.extent);
    for (const run of splitLine(points, 64)) {
      const [left, top, right, bottom] = boxOf(run);
      for (let y = top - (top % SQUARE); y < bottom; y += SQUARE) {
        for (let x = left - (left % SQUARE); x < right; x += SQUARE) {
          const inside = clipToBox(clipLines, [run], [x, y, x + SQUARE, y + SQUARE]);
          if (inside.length > 0) append(this.coast, keyOf([x, y], SQUARE), packRuns(inside));
        }
      }
    }
  }

  /** The outline of a large lake or river, on the plane. It replaces the default water that it lies in. */
  addLake(outline: Ring): void {
    boxOf(outline, this.extent);
    for (const point of outline)
      if (this.defaultLandIn(keyOf(point, SQUARE)) < 1) this.lakeShores.add(keyOf(point, SQUARE));
  }

  /** On the plane. */
  addStreet(line: Point[]): void {
    boxOf(line, this.extent);
    if (line.every((point) => this.defaultLandIn(keyOf(point, SQUARE)) === 1)) return;
    for (const point of line) this.wetSpots.add(keyOf(point, SPOT));
    for (const [a, b] of segments(line)) {
      const steps = Math.ceil(Math.hypot(b[0] - a[0], b[1] - a[1]) / SPOT);
      for (let step = 1; step < steps; step++) this.wetSpots.add(keyOf(between(a, b, step / steps), SPOT));
    }
  }

  /** Yields now and then, for the cutter to be drained. */
  *draw(cutter: Cutter): Generator<void> {
    const settled = new Set<number>();
    const paint = (window: Box, land: Ring[]): void => {
      cutter.add(part(SHORE_LAYERS.surveyed), RINGS, [ringOfBox(window)]);
      if (land.length > 0) cutter.add(part(SHORE_LAYERS.surveyedLand), RINGS, land);
    };
    const beside = new Map<number, boolean>();
    for (const [key, packed] of this.coast) {
      const window = this.windowOf(key);
      if (!window) continue;
      const { land, guessed } = closeCoast(window, packed.flatMap(unpackRuns));
      paint(window, land);
      settled.add(key);
      // Where the coastline just stops, what lies beyond is not known.
      const isSure = guessed < SQUARE / 4;
      for (const next of this.neighboursOf(key)) {
        if (!isSure) settled.add(next);
        else
          beside.set(
            next,
            ringsContain(land, nearestInBox(growBox(window, -0.25), boxCentre(this.windowOf(next) ?? window))),
          );
      }
      yield;
    }
    const lakeShores = new Map(Array.from(this.lakeShores, (key) => [key, true]));
    for (const [seeds, metres] of [
      [beside, DEFAULT_ERROR.sea],
      [lakeShores, DEFAULT_ERROR.lake],
    ] as const) {
      for (const [key, window, isLand] of this.spread(seeds, metres, settled)) {
        if (this.defaults.landIn(window) !== Number(isLand)) paint(window, isLand ? [ringOfBox(window)] : []);
        settled.add(key);
        yield;
      }
    }
    for (const key of this.wetSpots) {
      const spot = boxOfKey(key, SPOT);
      if (this.defaults.landIn(growBox(spot, SPOT / 4)) === 1) continue;
      const [x, y] = boxCentre(spot);
      const disc = Array.from(
        { length: 16 },
        (_, at): Point => [
          x + DRY_RADIUS * Math.cos((at * Math.PI) / 8),
          y + DRY_RADIUS * Math.sin((at * Math.PI) / 8),
        ],
      );
      cutter.add({ ...part(SHORE_LAYERS.dry), minZoom: 11 }, RINGS, [disc]);
      yield;
    }
  }

  /** Carries land and sea outward from the seeds, nearest first, as far as the default shore may be out. */
  private *spread(
    seeds: Map<number, boolean>,
    metres: number,
    settled: Set<number>,
  ): Generator<[number, Box, boolean]> {
    const queue = Array.from(seeds, ([key, isLand]) => ({ key, isLand, steps: 1 }));
    for (const { key, isLand, steps } of queue) {
      const window = settled.has(key) ? undefined : this.windowOf(key);
      if (!window) continue;
      yield [key, window, isLand];
      if (steps * SQUARE > metres * unitsPerMetre(window[1])) continue;
      for (const next of this.neighboursOf(key)) queue.push({ key: next, isLand, steps: steps + 1 });
    }
  }

  private neighboursOf(key: number): number[] {
    return [key - 1, key + 1, key - COLUMNS, key + COLUMNS];
  }

  /** The part of a square that the extract reaches. */
  private windowOf(key: number): Box | undefined {
    const [left, top, right, bottom] = this.extent;
    const window = boxIntersection(boxOfKey(key, SQUARE), [
      Math.floor(left),
      Math.floor(top),
      Math.ceil(right),
      Math.ceil(bottom),
    ]);
    return window && window[0] < window[2] && window[1] < window[3] ? window : undefined;
  }

  private defaultLandIn(key: number): number {
    return getOrCreate(this.landBySquare, key, () => this.defaults.landIn(boxOfKey(key, SQUARE)));
  }
}
