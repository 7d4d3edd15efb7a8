import { getOrCreate } from '@/lib/collections';
import { type Box, boxOf, boxOfRuns } from '@/lib/geo/box';
import { type Axis, clipLines, clipRings } from '@/lib/geo/clip';
import type { Point } from '@/lib/geo/point';
import { type Polygon, signedArea, vertexCount } from '@/lib/geo/polygon';
import { simplifyWithin } from '@/lib/geo/simplify';
import {
  type Attributes,
  attributesText,
  CellWriter,
  cellId,
  LINES,
  POINTS,
  type Properties,
  RINGS,
  rounded,
  type ShapeType,
  withoutTraces,
} from './cells';
import { EXTENT, MAX_ZOOM, PIXEL, squareOf, type Tile, toPlane, withBuffer } from './grid';

/** How something is drawn. */
export interface Drawing {
  layer: string;
  properties: Properties;
  minZoom: number;
  maxZoom?: number;
  /** Properties that are worth their bytes only from some zoom on. */
  details?: { minZoom: number; properties: Properties };
  /** Pixels across, under which a ring is left out below the highest zoom. */
  smallest?: number;
  /** Its edges must meet those of its neighbours, so they are rounded and never simplified. */
  abuts?: boolean;
}

const TOLERANCE = PIXEL * 0.4;
const CLOSEST_TOLERANCE = 1;
/** A piece with no more vertices than this, and as large as its cell, is not cut further. */
const SIMPLE = 256;
const LABEL_WIDTH = 48 * PIXEL;

function spanOf([left, top, right, bottom]: Box): number {
  return Math.max(right - left, bottom - top);
}

/** Clips to a window's two sides along one axis, skipping a side that the runs' box does not cross. */
function keepWithin(type: ShapeType, runs: Point[][], box: Box, axis: Axis, window: Box): Point[][] {
  const [from, to, low, high] =
    axis === 0 ? [box[0], box[2], window[0], window[2]] : [box[1], box[3], window[1], window[3]];
  if (to < low || from > high) return [];
  const clip = type === RINGS ? clipRings : clipLines;
  const rest = from < low ? clip(runs, axis, low, 1) : runs;
  return to > high ? clip(rest, axis, high, -1) : rest;
}

export function polygonOnPlane(polygon: Polygon): Polygon {
  return polygon.map((ring, at) => {
    const projected = ring.map((point) => toPlane(point));
    // Vector tiles tell a hole by its winding.
    return signedArea(projected) > 0 === (at === 0) ? projected : projected.reverse();
  });
}

/** The first zoom at which a polygon has room for its name. */
export function zoomThatFits([outline = []]: Polygon): number {
  const side = Math.sqrt(Math.abs(signedArea(outline.map((point) => toPlane(point)))));
  return Math.ceil(MAX_ZOOM + Math.log2(LABEL_WIDTH / side));
}

/** Cuts shapes, on the plane of the highest zoom, into the cells of one tileset. */
export class Cutter {
  /** Roughly the bytes of memory that it holds. */
  size = 0;
  private cells = new Map<number, CellWriter>();

  /** The id, unless it is 0, tells that another dataset has the same shape. */
  add(drawing: Drawing, type: ShapeType, shape: Point[][], id = 0): void {
    const { layer, properties, minZoom, maxZoom = MAX_ZOOM, details, smallest = 1, abuts } = drawing;
    const plain: Attributes = { layer, type, properties };
    let attributes = attributesText(
      details ? { ...plain, properties: { ...properties, ...details.properties } } : plain,
    );
    let runs = shape;
    for (let zoom = maxZoom; zoom >= minZoom; zoom--) {
      const scale = 2 ** (zoom - MAX_ZOOM);
      if (zoom + 1 === details?.minZoom) attributes = attributesText(plain);
      if (type === RINGS && zoom < MAX_ZOOM)
        runs = runs.filter((ring) => spanOf(boxOf(ring)) * scale >= smallest * PIXEL);
      if (runs.length === 0) return;
      const tolerance = (zoom === MAX_ZOOM ? CLOSEST_TOLERANCE : TOLERANCE) / scale;
      if (type !== POINTS && !abuts)
        runs = runs.map((run) => (type === RINGS && run.length <= 5 ? run : simplifyWithin(run, tolerance)));
      const whole = rounded(type, runs, scale, abuts && zoom < MAX_ZOOM ? PIXEL / 2 : 1);
      if (whole.length > 0) this.file(zoom, attributes, type, whole, id);
    }
  }

  point(drawing: Drawing, point: Point, id?: number): void {
    this.add(drawing, POINTS, [[toPlane(point)]], id);
  }

  line(drawing: Drawing, line: Point[], id?: number): void {
    this.add(drawing, LINES, [line.map((point) => toPlane(point))], id);
  }

  polygon(drawing: Drawing, polygon: Polygon, id?: number): void {
    this.add(drawing, RINGS, polygonOnPlane(polygon), id);
  }

  /** Hands over what has been cut so far. A cell may come again, with other pieces. */
  *take(): Generator<{ cell: number; pieces: Buffer }> {
    const { cells } = this;
    this.cells = new Map();
    this.size = 0;
    for (const [cell, writer] of cells) yield { cell, pieces: writer.finish() };
  }

  private file(zoom: number, attributes: string, type: ShapeType, whole: Point[][], id: number): void {
    const descend = (tile: Tile, runs: Point[][], box: Box): void => {
      const size = EXTENT * 2 ** (zoom - tile.z);
      if (tile.z === zoom || (spanOf(box) > size / 2 && vertexCount(runs) <= SIMPLE)) {
        const writer = getOrCreate(this.cells, cellId(zoom, tile), () => {
          this.size += 500;
          return new CellWriter();
        });
        this.size += 2 * writer.add(attributes, id, runs === whole ? runs : rounded(type, runs));
        return;
      }
      const z = tile.z + 1;
      for (const x of [tile.x * 2, tile.x * 2 + 1]) {
        const column = keepWithin(type, runs, box, 0, withBuffer(squareOf({ z, x, y: 0 }, zoom)));
        for (const y of column.length > 0 ? [tile.y * 2, tile.y * 2 + 1] : []) {
          const window = withBuffer(squareOf({ z, x, y }, zoom));
          const clipped = keepWithin(type, column, box, 1, window);
          const kept = clipped === runs ? runs : withoutTraces(type, clipped, window);
          if (kept.length > 0) descend({ z, x, y }, kept, kept === runs ? box : boxOfRuns(kept));
        }
      }
    };
    // It starts from the smallest cell that holds all of the shape, which for most is one tile.
    const box = boxOfRuns(whole);
    const last = 2 ** zoom - 1;
    const [left = 0, top = 0, right = 0, bottom = 0] = (type === POINTS ? box : withBuffer(box)).map((edge) =>
      Math.max(0, Math.min(last, Math.floor(edge / EXTENT))),
    );
    const up = 32 - Math.clz32((left ^ right) | (top ^ bottom));
    descend({ z: zoom - up, x: left >> up, y: top >> up }, whole, box);
  }
}
