import { getOrCreate } from '@/lib/collections';
import { type Box, boxCentre } from '@/lib/geo/box';
import { clipRings, clipToBox } from '@/lib/geo/clip';
import { type Ring, signedArea } from '@/lib/geo/polygon';
import { cellId } from '@/lib/maps/cells';
import { defaultFeatures } from '@/lib/maps/default-map';
import { MAX_ZOOM, squareOf, tilesIn } from '@/lib/maps/grid';
import { SHORE_LAYERS } from '@/lib/maps/shore';

const ZOOM = 11;
const SCALE = 2 ** (MAX_ZOOM - ZOOM);

/** Where the default map has water. */
export class DefaultShore {
  /** A lake's rings are turned around, so that its area counts against the land's. */
  private readonly landByTile = new Map<number, Ring[]>();

  /** The share of a small box on the plane that is land, from 0 to 1. */
  landIn(box: Box): number {
    const centre = boxCentre(box);
    const [tile] = tilesIn([...centre, ...centre], ZOOM);
    if (!tile) return 1;
    const square = squareOf(tile, MAX_ZOOM);
    const land = getOrCreate(this.landByTile, cellId(ZOOM, tile), () =>
      defaultFeatures(tile).flatMap(({ layer, runs }) => {
        const rings = runs.map((ring): Ring => ring.map(([x, y]) => [square[0] + x * SCALE, square[1] + y * SCALE]));
        if (layer === SHORE_LAYERS.defaultLake) return rings.map((ring) => ring.reverse());
        return layer === SHORE_LAYERS.defaultLand ? rings : [];
      }),
    );
    const area = clipToBox(clipRings, land, box).reduce((sum, ring) => sum + signedArea(ring), 0);
    return Math.max(0, Math.round((1000 * area) / (box[2] - box[0]) / (box[3] - box[1])) / 1000);
  }
}
