import { polygonHull } from 'd3-polygon';
import { getOrCreate } from '@/lib/collections';
import { NEAR_A_LINE } from '@/lib/db/areas';
import { BulkInsert } from '@/lib/db/bulk-insert';
import type { Database } from '@/lib/db/connection';
import { type DatasetCounts, featurePieces, features } from '@/lib/db/schema/data';
import { type Box, boxOf, padBox } from '@/lib/geo/box';
import { toGeoJson, verticesOf } from '@/lib/geo/geometry';
import { splitLine } from '@/lib/geo/line';
import { packRuns } from '@/lib/geo/packed-points';
import type { Point } from '@/lib/geo/point';
import { ringOfBox, subdivide } from '@/lib/geo/polygon';
import { simplifyTo } from '@/lib/geo/simplify';
import type { OverlayDrawer } from './map/overlay';
import type { LayerFeature } from './records';

const LINE_POINTS = 32;
const HULL_BATCH = 20_000;
const HULL_POINTS = 64;

function* piecesOf({
  points,
  lines,
  polygons,
}: LayerFeature['geometry']): Generator<{ box: Box; rings: Point[][]; isArea: boolean }> {
  for (const polygon of polygons) for (const piece of subdivide(polygon)) yield { ...piece, isArea: true };
  for (const run of [...points.map((point) => [point]), ...lines.flatMap((line) => [...splitLine(line, LINE_POINTS)])])
    yield { box: padBox(boxOf(run), NEAR_A_LINE), rings: [run], isArea: false };
}

const hullOf = (points: Point[]): Point[] => polygonHull(points) ?? ringOfBox(boxOf(points));

/** Turns layers' features into one dataset's rows and overlay tiles. */
export class FeatureWriter {
  private readonly features;
  private readonly pieces;
  private readonly layers = new Map<string, { count: number; outline: Point[] }>();
  private lastId = 0;

  constructor(
    db: Database,
    private readonly dataset: number,
    private readonly overlay: OverlayDrawer,
  ) {
    this.features = new BulkInsert(db, features);
    this.pieces = new BulkInsert(db, featurePieces);
  }

  async add(feature: LayerFeature): Promise<void> {
    const { dataset } = this;
    const { layer, key, name, province, properties, geometry, approximate = false } = feature;
    const id = ++this.lastId;
    const vertices = verticesOf(geometry);
    this.features.add({
      dataset,
      id,
      layer,
      key,
      name,
      province,
      properties,
      approximate,
      box: boxOf(vertices),
      geometry: JSON.stringify(toGeoJson(geometry)),
    });
    if (this.features.isFull) await this.features.send();
    for (const { box, rings, isArea } of piecesOf(geometry)) {
      this.pieces.add({ dataset, feature: id, layer, box, isArea, rings: packRuns(rings) });
      if (this.pieces.isFull) await this.pieces.send();
    }
    this.overlay.draw(feature);

    const tally = getOrCreate(this.layers, layer, () => ({ count: 0, outline: [] }));
    tally.count++;
    for (const point of vertices) tally.outline.push(point);
    if (tally.outline.length > HULL_BATCH) tally.outline = simplifyTo(hullOf(tally.outline), HULL_BATCH / 10);
  }

  async finish(): Promise<Pick<DatasetCounts, 'layers' | 'outlines'>> {
    await this.features.finish();
    await this.pieces.finish();
    const layers = [...this.layers];
    return {
      layers: Object.fromEntries(layers.map(([layer, { count }]) => [layer, count])),
      outlines: Object.fromEntries(
        layers.map(([layer, { outline }]) => [layer, simplifyTo(hullOf(outline), HULL_POINTS)]),
      ),
    };
  }
}
