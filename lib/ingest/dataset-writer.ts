import type { RecordedCivic } from '@/lib/address/civic-number';
import { isResident, type Place, POINT_UNCERTAINTY } from '@/lib/address/place';
import { BulkInsert } from '@/lib/db/bulk-insert';
import { inCategoryPlane } from '@/lib/db/category-plane';
import type { Database } from '@/lib/db/connection';
import * as schema from '@/lib/db/schema/data';
import { boxOf, projectBox } from '@/lib/geo/box';
import { geometryOf } from '@/lib/geo/geometry';
import { splitLine } from '@/lib/geo/line';
import { packRuns } from '@/lib/geo/packed-points';
import { distance, project } from '@/lib/geo/point';
import { FeatureWriter } from './feature-writer';
import { OverlayDrawer } from './map/overlay';
import type { TileWriter } from './map/tile-writer';
import type { AddressRecord, AreaRecord, RangeRecord, SeasonalRecord, StreetRecord } from './records';

/** Short enough that a run's box says where it is. */
const LINE_POINTS = 16;

const REMEMBERED_BUILDINGS = 500_000;

/** Turns finished records into one dataset's rows. */
export class DatasetWriter {
  readonly counts: schema.DatasetCounts = { places: 0, streets: 0, addresses: 0, pois: 0, provinces: [], layers: {} };
  private readonly tables;
  private readonly features: FeatureWriter;
  /** The buildings whose units were met lately. */
  private readonly buildings = new Set<string>();
  private lastId = 0;

  constructor(
    db: Database,
    private readonly dataset: number,
    private readonly tiles: TileWriter,
  ) {
    this.features = new FeatureWriter(db, dataset, new OverlayDrawer(tiles, false));
    this.tables = {
      places: new BulkInsert(db, schema.places),
      addresses: new BulkInsert(db, schema.addresses),
      ranges: new BulkInsert(db, schema.addressRanges),
      lines: new BulkInsert(db, schema.streetLines),
      seasonal: new BulkInsert(db, schema.seasonalRoads),
    };
  }

  readonly nextId = (): number => ++this.lastId;

  place(place: Place, { id = this.nextId(), unnamed = false } = {}): void {
    const { dataset } = this;
    const { layer, lng, lat, category } = place;
    const at = layer === 'poi' ? project([lng, lat]) : undefined;
    const resident = isResident(place);
    const categoryAt = at && category ? inCategoryPlane(category, at) : undefined;
    this.tables.places.add({ dataset, id, resident, at: unnamed ? undefined : at, categoryAt, ...place });
    if (layer !== 'postalcode' || place.source === 'geonames')
      this.counts[layer === 'street' ? 'streets' : layer === 'poi' ? 'pois' : 'places']++;
    if (place.region && !this.counts.provinces.includes(place.region))
      this.counts.provinces = [...this.counts.provinces, place.region].sort();
  }

  line(street: number, { name, line }: StreetRecord): void {
    const [from, to] = [line[0], line.at(-1)];
    if (!this.counts.exampleStreet && from && to && /\b(?:street|avenue|rue)\b/i.test(name) && distance(from, to) > 150)
      this.counts.exampleStreet = [from, to];
    for (const run of splitLine(line, LINE_POINTS)) {
      this.tables.lines.add({ dataset: this.dataset, street, box: projectBox(boxOf(run)), line: packRuns([run]) });
    }
  }

  address(street: number, record: AddressRecord, civics: RecordedCivic[]): void {
    const { dataset, buildings } = this;
    const { point, postcode, sourceId, uncertainty = POINT_UNCERTAINTY } = record;
    const [lng, lat] = point;
    for (const { number, suffix, label, unit: own } of civics) {
      const unit = record.unit?.toUpperCase() ?? own;
      if (buildings.size >= REMEMBERED_BUILDINGS) buildings.clear();
      const isRepeat = unit && buildings.size === buildings.add(`${street} ${label}`).size;
      const at = isRepeat ? undefined : project(point);
      this.tables.addresses.add({
        dataset,
        street,
        lng,
        lat,
        at,
        number,
        uncertainty,
        suffix,
        label,
        unit,
        postcode,
        sourceId,
      });
    }
    this.counts.addresses++;
  }

  range(street: number, { low, high, step, sourceId, line }: RangeRecord): void {
    this.tables.ranges.add({ dataset: this.dataset, street, low, high, step, sourceId, line: packRuns([line]) });
  }

  seasonalRoad({ name, line }: SeasonalRecord): void {
    this.tables.seasonal.add({ dataset: this.dataset, name, line: packRuns([line]) });
  }

  area({ polygons, ...area }: AreaRecord): Promise<void> {
    return this.features.add({ ...area, geometry: geometryOf({ polygons }) });
  }

  /** Sends the batches that are full. */
  async drain(): Promise<void> {
    for (const table of Object.values(this.tables)) if (table.isFull) await table.send();
    await this.tiles.drain();
  }

  async finish(): Promise<void> {
    for (const table of Object.values(this.tables)) await table.finish();
    Object.assign(this.counts, await this.features.finish());
    await this.tiles.finish();
  }
}
