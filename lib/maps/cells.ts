// Shapes are stored already simplified for each zoom, and cut along the edges of tiles. A piece is filed under its
// own tile or, if it is large and simple, under one of that tile's ancestors: the middle of Hudson Bay is one piece.
import { PbfReader, PbfWriter } from 'pbf';
import type { Box } from '@/lib/geo/box';
import { clipLines, clipRings, clipToBox } from '@/lib/geo/clip';
import type { Point } from '@/lib/geo/point';
import { signedArea } from '@/lib/geo/polygon';
import { ancestorOf, squareOf, type Tile, withBuffer } from './grid';

// As vector tiles number them.
export const POINTS = 1;
export const LINES = 2;
export const RINGS = 3;
export type ShapeType = typeof POINTS | typeof LINES | typeof RINGS;

export type Properties = Record<string, string | number | boolean | undefined>;

/** What a piece is. Pieces that agree in all of it become one feature. */
export interface Attributes {
  layer: string;
  type: ShapeType;
  properties: Properties;
}

export interface Feature extends Attributes {
  /** Lines, open rings, or one run of points, in units from the tile's corner. */
  runs: Point[][];
}

export interface Cell {
  dataset: number;
  cell: number;
  pieces: Uint8Array;
}

export const BASEMAP = '(basemap)';

/** Names the cell that holds pieces for `zoom` in the square of a tile. */
export function cellId(zoom: number, { z, x, y }: Tile): number {
  return ((zoom * 16 + z) * 2 ** 14 + x) * 2 ** 14 + y;
}

function parseCellId(id: number): { zoom: number; tile: Tile } {
  const part = (shift: number, bits: number): number => Math.floor(id / 2 ** shift) % 2 ** bits;
  return { zoom: part(32, 4), tile: { z: part(28, 4), x: part(14, 14), y: part(0, 14) } };
}

/** The cells that may hold a tile's pieces, in the detail of `zoom`. */
export function cellsOf(tile: Tile, zoom = tile.z): number[] {
  return Array.from({ length: zoom + 1 }, (_, z) => cellId(zoom, ancestorOf(tile, z)));
}

/**
 * A piece is varints: the index of its attributes (then their JSON, the first time), its shape's id, its number of
 * runs, and for each run its length and its steps from the point before.
 */
export class CellWriter {
  private readonly pbf = new PbfWriter();
  private readonly indexes = new Map<string, number>();
  private x = 0;
  private y = 0;

  /** Returns the bytes that it took. */
  add(attributes: string, id: number, runs: readonly Point[][]): number {
    const { pbf, indexes } = this;
    const before = pbf.pos;
    const index = indexes.get(attributes);
    pbf.writeVarint(index ?? indexes.size);
    if (index === undefined) {
      pbf.writeString(attributes);
      indexes.set(attributes, indexes.size);
    }
    pbf.writeVarint(id);
    pbf.writeVarint(runs.length);
    for (const run of runs) {
      pbf.writeVarint(run.length);
      for (const [x, y] of run) {
        pbf.writeSVarint(x - this.x);
        pbf.writeSVarint(y - this.y);
        this.x = x;
        this.y = y;
      }
    }
    return pbf.pos - before;
  }

  finish(): Buffer {
    return Buffer.from(this.pbf.finish());
  }
}

/** Rounds to whole units, and drops what that leaves with no length or no width. */
export function rounded(type: ShapeType, runs: readonly Point[][], scale = 1, step = 1): Point[][] {
  const kept: Point[][] = [];
  for (const run of runs) {
    const points: Point[] = [];
    let last: Point | undefined;
    for (const point of run) {
      const x = Math.round((point[0] * scale) / step) * step;
      const y = Math.round((point[1] * scale) / step) * step;
      if (last?.[0] === x && last[1] === y) continue;
      last = [x, y];
      points.push(last);
    }
    if (type === RINGS && points[0]?.[0] === last?.[0] && points[0]?.[1] === last?.[1]) points.pop();
    if (points.length >= type) kept.push(points);
  }
  return kept;
}

/** A ring that goes around part of a box and never enters it is clipped to a trace along the edge. */
export function withoutTraces(type: ShapeType, clipped: Point[][], box: Box): Point[][] {
  const isOnEdge = ([x, y]: Point): boolean => x === box[0] || x === box[2] || y === box[1] || y === box[3];
  return type === RINGS ? clipped.filter((ring) => !ring.every(isOnEdge) || Math.abs(signedArea(ring)) >= 1) : clipped;
}

function clipRuns(type: ShapeType, runs: readonly Point[][], box: Box): Point[][] {
  return withoutTraces(type, rounded(type, clipToBox(type === RINGS ? clipRings : clipLines, runs, box)), box);
}

/** A tile's features. Where datasets share a shape, the cells that come first have it. `tidy` is given each polygon. */
export function readFeatures(cells: readonly Cell[], tile: Tile, tidy?: (rings: Point[][]) => Point[][]): Feature[] {
  const features = new Map<string, Feature>();
  const owners = cells.some(({ dataset }) => dataset !== cells[0]?.dataset) ? new Map<number, number>() : undefined;
  const [left, top] = squareOf(tile, tile.z);
  const window = withBuffer(squareOf({ z: 0, x: 0, y: 0 }, 0));
  for (const { dataset, cell, pieces } of cells) {
    const { zoom, tile: home } = parseCellId(cell);
    const scale = 2 ** (tile.z - zoom);
    const pbf = new PbfReader(pieces);
    const known: Feature[] = [];
    for (let x = 0, y = 0; pbf.pos < pbf.length; ) {
      const index = pbf.readVarint();
      let feature = known[index];
      if (!feature) {
        const json = pbf.readString();
        const [layer, type, properties]: [string, ShapeType, Properties] = JSON.parse(json);
        feature = features.get(json) ?? { layer, type, properties, runs: [] };
        features.set(json, feature);
        known.push(feature);
      }
      const id = pbf.readVarint();
      const runs: Point[][] = [];
      for (let count = pbf.readVarint(); count > 0; count--) {
        const run: Point[] = [];
        for (let length = pbf.readVarint(); length > 0; length--) {
          x += pbf.readSVarint();
          y += pbf.readSVarint();
          run.push([x * scale - left, y * scale - top]);
        }
        runs.push(run);
      }
      if (id > 0 && owners) {
        if ((owners.get(id) ?? dataset) !== dataset) continue;
        owners.set(id, dataset);
      }
      const inTile = home.z === tile.z ? runs : clipRuns(feature.type, runs, window);
      for (const run of tidy && feature.type === RINGS ? tidy(inTile) : inTile) feature.runs.push(run);
    }
  }
  return [...features.values()].filter(({ runs }) => runs.length > 0);
}

export function attributesText({ layer, type, properties }: Attributes): string {
  return JSON.stringify([layer, type, properties]);
}
