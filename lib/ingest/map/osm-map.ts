import { boxOf } from '@/lib/geo/box';
import { nestRings } from '@/lib/geo/nest-rings';
import type { Point } from '@/lib/geo/point';
import { largestPolygon, type Polygon, pointInside } from '@/lib/geo/polygon';
import type { OsmRelation, OsmWay, Tags } from '@/lib/ingest/osm/elements';
import { unbrokenRuns } from '@/lib/ingest/osm/node-table';
import { BASEMAP, LINES, RINGS } from '@/lib/maps/cells';
import { type Cutter, type Drawing, polygonOnPlane, zoomThatFits } from '@/lib/maps/cutter';
import { EXTENT, toPlane } from '@/lib/maps/grid';
import { areaDrawing, hasLabel, labelDrawings, lineDrawing } from './cartography';
import { mendRings } from './mend-rings';
import { ShoreSurvey } from './shore-survey';
import type { TileWriter } from './tile-writer';

/** On the plane, about 3 km. The default map has no smaller water. */
const LARGE_LAKE = 2 * EXTENT;

const isOnGround = ({ bridge, tunnel, ice_road, winter_road }: Tags): boolean =>
  !(bridge ?? tunnel ?? ice_road ?? winter_road);

/** Draws an extract's basemap. Nodes, ways and relations may share an id, so each kind has its own remainder of 3. */
export class OsmMap {
  private readonly cutter: Cutter;
  private readonly shores = new ShoreSurvey();

  constructor(private readonly tiles: TileWriter) {
    this.cutter = tiles.tileset(BASEMAP);
  }

  static drawsArea(tags: Tags): boolean {
    return areaDrawing(tags) !== undefined || hasLabel(tags);
  }

  static drawsWay(tags: Tags): boolean {
    return tags.natural === 'coastline' || OsmMap.drawsArea(tags) || lineDrawing(tags) !== undefined;
  }

  node(id: number, point: Point, tags: Tags): void {
    for (const drawing of labelDrawings(tags)) this.cutter.point(drawing, point, Math.abs(id) * 3);
  }

  way({ id, tags, refs }: OsmWay, points: (Point | undefined)[]): void {
    const shapeId = Math.abs(id) * 3 + 1;
    if (tags.natural === 'coastline') for (const line of unbrokenRuns(points)) this.shores.addCoast(line);
    const isClosed = refs.length > 3 && refs[0] === refs.at(-1);
    const isArea = isClosed && areaDrawing(tags) !== undefined;
    // The nodes that an extract leaves out are beyond its edge, so the ring is closed along that edge.
    if (isArea || (isClosed && hasLabel(tags)))
      this.area(shapeId, tags, [[points.filter((point) => point !== undefined)]]);
    const drawing = isArea ? undefined : lineDrawing(tags);
    if (!drawing) return;
    const lines = unbrokenRuns(points).map((line) => line.map((point) => toPlane(point)));
    this.cutter.add(drawing, LINES, lines, shapeId);
    if (tags.highway && isOnGround(tags)) for (const line of lines) this.shores.addStreet(line);
  }

  /** `whole` is empty unless the extract holds all of the outline. */
  relation({ id, tags }: OsmRelation, whole: Polygon[], fragments: () => Point[][]): void {
    if (!OsmMap.drawsArea(tags)) return;
    this.area(Math.abs(id) * 3 + 2, tags, whole.length > 0 ? whole : nestRings(mendRings(fragments())));
  }

  drain(): Promise<void> {
    return this.tiles.drain();
  }

  async finish(): Promise<void> {
    for (const _ of this.shores.draw(this.cutter)) await this.drain();
  }

  private fill(drawing: Drawing, rings: Polygon, id: number): void {
    this.cutter.add(drawing, RINGS, rings, id);
    if (drawing.layer !== 'water') return;
    const [left, top, right, bottom] = boxOf(rings[0] ?? []);
    if (Math.max(right - left, bottom - top) > LARGE_LAKE) for (const ring of rings) this.shores.addLake(ring);
  }

  private area(id: number, tags: Tags, polygons: Polygon[]): void {
    const largest = largestPolygon(polygons);
    if (!largest?.[0] || largest[0].length < 3) return;
    const drawing = areaDrawing(tags);
    if (drawing) for (const polygon of polygons) this.fill(drawing, polygonOnPlane(polygon), id);
    if (!tags.name && !tags['addr:housenumber']) return;
    for (const label of labelDrawings(tags, zoomThatFits(largest))) this.cutter.point(label, pointInside(largest), id);
  }
}
