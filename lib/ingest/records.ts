import type { Place } from '@/lib/address/place';
import type { Geometry } from '@/lib/geo/geometry';
import type { Point } from '@/lib/geo/point';
import type { Polygon } from '@/lib/geo/polygon';
import type { ProvinceCode } from '@/lib/geo/provinces';
import type { SeasonalRoad } from '@/lib/geo/seasonal-roads';

export type Named = Pick<Place, 'name' | 'names' | 'aliases'>;

/** What a record says of where it is. The loader checks and completes it. */
export type Whereabouts = Pick<Place, 'city' | 'areas' | 'region' | 'postcode'>;

export interface PlaceRecord {
  kind: 'place';
  place: Place;
  /** A POI with no name of its own is found by its category alone. */
  unnamed?: boolean;
  /** Its source does not say what it is. If a known town of its name is there, it is that town. */
  mayBeTown?: boolean;
}

/** One stretch of a street. */
export interface StreetRecord extends Named {
  kind: 'street';
  sourceId: string;
  line: Point[];
}

export interface AddressRecord extends Whereabouts {
  kind: 'address';
  sourceId: string;
  /** As the source has it: it may be a list or a range, or hold a unit. */
  housenumber: string;
  unit: string | null;
  street: string;
  streetAlias?: string;
  point: Point;
  /** Metres, where the point is not on the building. */
  uncertainty?: number;
}

export interface RangeRecord extends Whereabouts {
  kind: 'range';
  sourceId: string;
  street: string;
  low: number;
  high: number;
  step: number;
  /** From the low number to the high. */
  line: Point[];
}

export interface AreaRecord extends Named {
  kind: 'area';
  layer: string;
  key: string;
  province: ProvinceCode | null;
  properties: Record<string, string | number>;
  polygons: Polygon[];
  approximate?: boolean;
  /** It may be a county that holds municipalities, or a city that is its own county. */
  upperTier?: boolean;
}

/** A feature of a data layer, ready to be stored. */
export interface LayerFeature
  extends Pick<AreaRecord, 'layer' | 'key' | 'name' | 'names' | 'province' | 'approximate'> {
  properties: Record<string, unknown>;
  geometry: Geometry;
}

export interface SeasonalRecord extends SeasonalRoad {
  kind: 'seasonal';
}

/** What every reader yields and the one loader takes. */
export type DataRecord = PlaceRecord | StreetRecord | AddressRecord | RangeRecord | AreaRecord | SeasonalRecord;

export type RecordStream = AsyncIterable<DataRecord[]> | Iterable<DataRecord[]>;
