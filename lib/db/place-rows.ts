import type { Place } from '@/lib/address/place';

export interface PlaceRow extends Place {
  dataset: number;
  id: number;
}

export const PLACE_COLUMNS = `p.dataset, p.id, p.layer, p.source, p.source_id as "sourceId", p.name, p.names, p.aliases,
  p.category, p.lng, p.lat, p.population, p.radius, p.city, p.areas, p.region, p.postcode, p.housenumber, p.street`;
