import { newPlace } from '@/lib/address/place';
import { parseRegion } from '@/lib/address/region';
import { boxCentre, boxOf } from '@/lib/geo/box';
import { distance, type Point, roundDegrees } from '@/lib/geo/point';
import { type Polygon, pointInside } from '@/lib/geo/polygon';
import type { AddressRecord, DataRecord, RangeRecord } from '@/lib/ingest/records';
import type { Tags } from './elements';
import { addressOf, layerOf, localityKindOf, namesOf, poiOf, whereaboutsOf } from './tags';

/** As much of an element's shape as the extract holds. */
export interface Shape {
  points: Point[];
  /** Empty unless it closes. */
  polygons: Polygon[];
}

/** A town's size when its population is not tagged. */
const TYPICAL_POPULATION: Record<string, number> = { city: 50_000, town: 3_000, village: 300 };

/** Whether anything but a street would come of these tags. */
export function isFeature(tags: Tags): boolean {
  return Boolean(addressOf(tags) || layerOf(tags) || (tags.name && localityKindOf(tags)) || poiOf(tags));
}

function populationOf(tags: Tags): number {
  const stated = Number(tags.population?.replace(/[\s,]/g, ''));
  return Number.isInteger(stated) && stated > 0 && stated < 1e8
    ? stated
    : (TYPICAL_POPULATION[tags.place ?? ''] ?? 0) || 0;
}

/** The address, POI, locality and layer feature that one element stands for. It may be several at once. */
export function featureRecords(source: string, sourceId: string, tags: Tags, shape: Shape): DataRecord[] {
  if (shape.points.length === 0) return [];
  const box = boxOf(shape.points);
  const [lng, lat] = (shape.polygons[0] ? pointInside(shape.polygons[0]) : boxCentre(box)).map(roundDegrees);
  if (lng === undefined || lat === undefined) return [];
  const point: Point = [lng, lat];
  const records: DataRecord[] = [];
  const [address, poi, kind, layer] = [addressOf(tags), poiOf(tags), localityKindOf(tags), layerOf(tags)];
  if (!address && !poi && !kind && !layer) return [];
  const whereabouts = whereaboutsOf(tags);
  const named = namesOf(tags);
  const common = { source, sourceId, lng, lat, radius: Math.round(distance(point, [box[0], box[1]])) };

  if (address) records.push({ kind: 'address', sourceId, point, ...address, ...whereabouts });
  if (kind && named) {
    const place = newPlace({ ...common, ...named, layer: 'locality', category: kind, population: populationOf(tags) });
    records.push({ kind: 'place', place });
  } else if (poi) {
    const { unnamed, ...fields } = poi;
    const { housenumber = null, street = null } = address ?? {};
    const place = newPlace({ ...common, ...fields, ...whereabouts, layer: 'poi', housenumber, street });
    records.push({ kind: 'place', place, unnamed });
  }
  if (!layer || !named || shape.polygons.length === 0) return records;
  const province = layer === 'provinces' ? parseRegion(tags['ISO3166-2'] ?? named.name) : null;
  if (province === undefined) return records;
  const properties = Object.fromEntries(Object.entries(named.names ?? {}).map(([tag, text]) => [`name_${tag}`, text]));
  const upperTier = tags.admin_level === '6' && !/^(?:city|town)$/.test(tags.border_type ?? tags.place ?? '');
  const { polygons } = shape;
  return [
    ...records,
    { kind: 'area', layer, key: province ?? sourceId, ...named, province, properties, polygons, upperTier },
  ];
}

/** What an address range needs to know of the numbered nodes along it. */
export type RangeEnd = Pick<AddressRecord, 'street' | 'city'> & { number: number };

/** One range for each stretch between two numbered nodes of an `addr:interpolation` way. */
export function rangeRecords(
  sourceId: string,
  tags: Tags,
  points: (Point | undefined)[],
  ends: (RangeEnd | undefined)[],
): RangeRecord[] {
  const kind = tags['addr:interpolation'];
  const step = kind === 'all' ? 1 : kind === 'odd' || kind === 'even' ? 2 : Number(kind);
  if (!(Number.isInteger(step) && step > 0 && step < 1_000)) return [];
  const records: RangeRecord[] = [];
  let from = -1;
  for (const [at, end] of ends.entries()) {
    if (!end) continue;
    const start = ends[from];
    const line = points.slice(from, at + 1).filter((point) => point !== undefined);
    if (start && start.number !== end.number && start.street === end.street && line.length === at + 1 - from) {
      const [low, high] = [Math.min(start.number, end.number), Math.max(start.number, end.number)];
      const whereabouts = { city: start.city ?? end.city, areas: null, region: null, postcode: null };
      if (start.number > end.number) line.reverse();
      records.push({ kind: 'range', sourceId, street: end.street, low, high, step, line, ...whereabouts });
    }
    from = at;
  }
  return records;
}
