import type { ProvinceCode } from '@/lib/geo/provinces';

export const PLACE_LAYERS = ['street', 'locality', 'region', 'poi', 'postalcode'] as const;

/** Anything with a name and a point, as it is stored. Addresses hang off their street. */
export interface Place {
  layer: (typeof PLACE_LAYERS)[number];
  source: string;
  sourceId: string;
  name: string;
  /** Language tag to text. */
  names: Record<string, string> | null;
  /** Other spellings and old names. They match, and are never displayed. */
  aliases: string[] | null;
  /** A POI's category id, or a locality's kind. */
  category: string | null;
  lng: number;
  lat: number;
  /** A locality's own population; for anything else, that of its city. */
  population: number;
  /** Metres from the point to the far end of the thing. */
  radius: number;
  city: string | null;
  /** Other places that it is said to be in: a former city, a neighbourhood, a postal town. */
  areas: string[] | null;
  region: ProvinceCode | null;
  postcode: string | null;
  housenumber: string | null;
  street: string | null;
}

/** A locality is a town of its own, a part of one, or not known to be either. */
export type LocalityKind = 'town' | 'part' | 'settlement';

export function newPlace(
  fields: Pick<Place, 'layer' | 'source' | 'sourceId' | 'name' | 'lng' | 'lat'> & Partial<Place>,
): Place {
  return {
    names: null,
    aliases: null,
    category: null,
    population: 0,
    radius: 0,
    city: null,
    areas: null,
    region: null,
    postcode: null,
    housenumber: null,
    street: null,
    ...fields,
  };
}

export function spellingsOf({ name, names, aliases }: Pick<Place, 'name' | 'names' | 'aliases'>): string[] {
  if (!names && !aliases) return [name];
  return [...new Set([name, ...Object.values(names ?? {}), ...(aliases ?? [])])];
}

const LANDMARK = /\.(?:mall|hospital|university|airport|museum|train_station|attraction)$/;

/** From 0 to 1: which of several things with one name a stranger would mean. */
export function importanceOf(place: Place, countsExtent = true): number {
  const size = Math.min(1, Math.log10(1 + place.population) / 6.5);
  if (place.layer === 'region') return 0.88;
  if (place.layer === 'locality') return place.category === 'part' ? 0.45 + size * 0.35 : 0.5 + size * 0.5;
  // A stop is named after the street or the place that it serves.
  if (place.category === 'transport.bus_stop') return size * 0.15;
  const extent = countsExtent ? Math.min(1, place.radius / 1_000) : 0;
  return (
    (LANDMARK.test(place.category ?? '') ? 0.18 : 0.1) + size * 0.25 + extent * (place.layer === 'poi' ? 0.2 : 0.1)
  );
}

/** A street that is known from an address or two. It may run anywhere from there, or be another street misnamed. */
export function isStub({ layer, radius }: Place): boolean {
  return layer === 'street' && radius < 25;
}

/** Metres by which a mapped point usually misses the door. */
export const POINT_UNCERTAINTY = 15;

/** Whether the gazetteer holds it in memory. */
export function isResident({ layer, name }: Place): boolean {
  return layer === 'locality' || layer === 'region' || (layer === 'postalcode' && name.length === 3);
}
