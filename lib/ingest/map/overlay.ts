import { hashOf } from '@/lib/address/lexicon';
import { getOrCreate } from '@/lib/collections';
import type { Point } from '@/lib/geo/point';
import { largestPolygon, pointInside } from '@/lib/geo/polygon';
import type { LayerFeature } from '@/lib/ingest/records';
import type { Properties } from '@/lib/maps/cells';
import { type Drawing, zoomThatFits } from '@/lib/maps/cutter';
import { MAX_ZOOM, PIXEL, toPlane } from '@/lib/maps/grid';
import { nameProperties } from '@/lib/maps/names';
import { labelLayerOf } from '@/lib/maps/overlay-layers';
import type { TileWriter } from './tile-writer';

/** A layer with more features than this has them thinned, and their properties left out, until `CLOSE_ZOOM`. */
export const LARGE_LAYER = 5_000;
const CLOSE_ZOOM = 12;
const LONGEST_PROPERTY = 200;

function tileProperties({ properties }: LayerFeature): Properties {
  const kept: Properties = {};
  for (const [name, value] of Object.entries(properties)) {
    const isShort =
      typeof value === 'number' ||
      typeof value === 'boolean' ||
      (typeof value === 'string' && value.length <= LONGEST_PROPERTY);
    // The encoder looks names up in a plain object.
    if (isShort && !(name in Object.prototype)) kept[name] = value;
  }
  return kept;
}

/** Draws layers' features into their overlay tiles. */
export class OverlayDrawer {
  /** For each zoom, the small squares that have a point already. */
  private readonly taken = new Map<number, Set<number>>();

  constructor(
    private readonly tiles: TileWriter,
    private readonly isLarge: boolean,
  ) {}

  draw(feature: LayerFeature): void {
    const { layer, key, geometry } = feature;
    const cutter = this.tiles.tileset(layer);
    const id = hashOf(key) >>> 0;
    const properties = { id: key, ...nameProperties(feature) };
    const details = {
      minZoom: this.isLarge ? CLOSE_ZOOM : 0,
      properties: { ...tileProperties(feature), ...properties },
    };
    const drawing: Drawing = { layer, properties, details, minZoom: 0, smallest: this.isLarge ? 2 : 0.25 };
    for (const point of geometry.points)
      cutter.point({ ...drawing, minZoom: this.firstZoomWithRoom(point) }, point, id);
    for (const line of geometry.lines) cutter.line(drawing, line, id);
    for (const polygon of geometry.polygons) cutter.polygon(drawing, polygon, id);
    const largest = largestPolygon(geometry.polygons);
    if (!largest) return;
    const minZoom = Math.max(0, Math.min(MAX_ZOOM, zoomThatFits(largest)));
    cutter.point({ layer: labelLayerOf(layer), properties, minZoom }, pointInside(largest), id);
  }

  private firstZoomWithRoom(point: Point): number {
    if (!this.isLarge) return 0;
    let zoom = CLOSE_ZOOM;
    for (; zoom > 0; zoom--) {
      const [column = 0, row = 0] = toPlane(point, zoom - 1).map((units) => Math.floor(units / (4 * PIXEL)));
      const squares = getOrCreate(this.taken, zoom - 1, () => new Set<number>());
      if (squares.size === squares.add(column * 2 ** 20 + row).size) break;
    }
    return zoom;
  }
}
