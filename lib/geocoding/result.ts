import { z } from 'zod';
import type { Gazetteer } from '@/lib/address/gazetteer';
import { isStub, type Place, POINT_UNCERTAINTY } from '@/lib/address/place';
import { type Point, roundDegrees } from '@/lib/geo/point';
import type { AddressCell } from './rows';

export const LAYERS = ['address', 'street', 'locality', 'region', 'poi', 'intersection', 'postalcode'] as const;

const REASONS = [
  'housenumber_not_matched',
  'housenumber_differs',
  'unit_not_verified',
  'unit_differs',
  'postalcode_not_verified',
  'postalcode_differs',
  'region_not_verified',
  'region_differs',
  'terms_unmatched',
  'fuzzy_match',
  'ambiguous',
  'city_differs',
  'mail_only',
] as const;

const text = z.string().optional();

export const resultSchema = z.object({
  id: z.string(),
  name: z.string(),
  layer: z.enum(LAYERS),
  lng: z.number(),
  lat: z.number(),
  score: z.number().optional(),
  source: text,
  source_id: text,
  match_type: z.enum(['exact', 'partial', 'fallback', 'unknown']).optional(),
  precision: z.enum(['point', 'interpolated', 'street', 'postalcode', 'locality', 'region', 'unknown']).optional(),
  match_reasons: z.array(z.enum(REASONS)).optional(),
  address: z
    .object({ housenumber: text, street: text, unit: text, city: text, region: text, postcode: text, country: text })
    .optional(),
  names: z.record(z.string(), z.string()).optional(),
  category: text,
  distance: z.number().optional(),
  confidence: z.number().optional(),
  uncertainty_m: z.number().optional(),
  ignored: z.array(z.string()).optional(),
});

export type GeocodeResult = z.infer<typeof resultSchema>;
export type Layer = (typeof LAYERS)[number];
export type Reason = (typeof REASONS)[number];

/** Something that was found, before it is put into words. */
export interface Found {
  layer: Layer;
  /** For an address or an intersection, its street. */
  place: Place;
  point: Point;
  sourceId: string;
  uncertainty: number;
  address?: { label: string; unit: string | null; postcode: string | null; interpolated: boolean };
  crossStreet?: Place;
  /** The former city or neighbourhood that the query used for it. */
  area?: Place;
}

const PRECISION = {
  address: 'point',
  poi: 'point',
  intersection: 'point',
  street: 'street',
  postalcode: 'postalcode',
  locality: 'locality',
  region: 'region',
} as const;

const UNKNOWN_EXTENT = 500;

export function foundPlace(place: Place, radius = isStub(place) ? UNKNOWN_EXTENT : place.radius): Found {
  const { layer, lng, lat, sourceId } = place;
  return { layer, place, point: [lng, lat], sourceId, uncertainty: Math.max(POINT_UNCERTAINTY, radius) };
}

export function foundAddress(street: Place, cell: AddressCell, unit = cell[4]): Found {
  const [lng, lat, , label, , postcode, sourceId, uncertainty] = cell;
  const address = { label, unit, postcode, interpolated: false };
  return { layer: 'address', place: street, point: [lng, lat], sourceId, uncertainty, address };
}

function idOf({ layer, place, sourceId, address }: Found): string {
  return `${place.source}:${layer}:${sourceId}${address ? `:${address.label.replace(' ', '-')}` : ''}`;
}

function nameIn(language: string | undefined, { name, names }: Place): string {
  if (!language || !names) return name;
  const tags = Object.keys(names);
  const tag = [language, language.replace(/-.*/, '')]
    .map((wanted) => tags.find((known) => known.toLowerCase() === wanted.toLowerCase()))
    .find(Boolean);
  return names[tag ?? ''] ?? name;
}

export function toResult(found: Found, gazetteer: Gazetteer, language: string | undefined): GeocodeResult {
  const { layer, place, point, address, crossStreet, area } = found;
  const own = nameIn(language, place);
  const town = language && place.city ? gazetteer.namedNear(place.city, point) : undefined;
  const localised = town && nameIn(language, town.place);
  const city = (localised !== town?.place.name ? localised : place.city) ?? (layer === 'locality' ? own : undefined);
  const label = address
    ? `${address.label} ${own}`
    : crossStreet
      ? `${own} & ${nameIn(language, crossStreet)}`
      : undefined;
  return {
    id: idOf(found),
    name: label ? [label, area && nameIn(language, area), city].filter(Boolean).join(', ') : own,
    layer,
    lng: roundDegrees(point[0]),
    lat: roundDegrees(point[1]),
    score: undefined,
    source: place.source,
    source_id: found.sourceId,
    match_type: 'unknown',
    precision: address?.interpolated ? 'interpolated' : PRECISION[layer],
    address: {
      housenumber: address?.label ?? place.housenumber ?? undefined,
      street: place.layer === 'street' ? own : (place.street ?? undefined),
      unit: address?.unit ?? undefined,
      city,
      region: place.region ?? undefined,
      postcode: (address ?? place).postcode ?? undefined,
      country: 'CA',
    },
    names: (!label && place.names) || undefined,
    category: (layer === 'poi' && place.category) || undefined,
  };
}
