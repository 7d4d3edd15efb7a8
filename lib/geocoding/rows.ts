import type { Place } from '@/lib/address/place';
import type { Catalog } from '@/lib/db/catalog';
import type { Database } from '@/lib/db/connection';

export interface GeocodingContext {
  db: Database;
  catalog: Catalog;
}

export interface PlaceRow extends Place {
  dataset: number;
  id: number;
}

export const PLACE_COLUMNS = `p.dataset, p.id, p.layer, p.source, p.source_id as "sourceId", p.name, p.names, p.aliases,
  p.category, p.lng, p.lat, p.population, p.radius, p.city, p.areas, p.region, p.postcode, p.housenumber, p.street`;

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
