import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';

export interface GeocodingContext {
  db: Database;
  catalog: Catalog;
}

/** An address on a street, sent as one value since most rows have none. */
export type AddressCell = [
  lng: number,
  lat: number,
  suffix: string,
  label: string,
  unit: string | null,
  postcode: string | null,
  sourceId: string,
  uncertainty: number,
];

export const ADDRESS_CELL =
  'json_build_array(a.lng, a.lat, a.suffix, a.label, a.unit, a.postcode, a.source_id, a.uncertainty)';
