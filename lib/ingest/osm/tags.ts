import { CATEGORIES, type Category } from '@/lib/address/categories';
import type { LocalityKind } from '@/lib/address/place';
import { extractPostcode } from '@/lib/address/postcode';
import { parseRegion } from '@/lib/address/region';
import { setOf } from '@/lib/address/vocabulary/table';
import type { Named, Whereabouts } from '@/lib/ingest/records';
import type { Tags } from './elements';

const LANGUAGE_NAME = /^name:([a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*)$/;
const OTHER_NAME = /^(?:(?:alt|old|official|short|loc|int|nat|reg)_name(?::[\w-]+)?|name_1)$/;
const NOT_YET_OR_NO_LONGER = setOf('proposed planned abandoned razed disused no construction');
const NOT_A_WAY_TO_GO = setOf('bus_stop platform rest_area services');
/** Named like the street beside them, so they would only blur its shape. */
const SIDE_PATHS = setOf('sidewalk crossing');
const OTHER_POI_KEYS = [
  'amenity',
  'tourism',
  'leisure',
  'building',
  'man_made',
  'natural',
  'landuse',
  'addr:housenumber',
];
/** Worth finding even without a name. */
const USEFUL_UNNAMED = /^(?:food|health|finance|education|accommodation|culture|public|transport|recreation)\./;

const LOCALITY_KINDS = new Map<string | undefined, LocalityKind>([
  ['city', 'town'],
  ['town', 'town'],
  ['village', 'settlement'],
  ['hamlet', 'settlement'],
  ['locality', 'part'],
  ['borough', 'part'],
  ['suburb', 'part'],
  ['quarter', 'part'],
  ['neighbourhood', 'part'],
]);

const categoryByTag = new Map(CATEGORIES.flatMap((category, rank) => category.osmTags.map((tag) => [tag, rank])));
const categoryKeys = new Set([...categoryByTag.keys()].map((tag) => tag.slice(0, tag.indexOf('='))));

function clean(text: string | undefined): string | null {
  return text?.replace(/\s+/g, ' ').trim() || null;
}

export function namesOf(tags: Tags, fallback?: string): Named | undefined {
  const name = clean(tags.name ?? tags['name:en'] ?? tags['name:fr'] ?? fallback);
  if (!name) return undefined;
  const named: Named = { name, names: null, aliases: null };
  for (const key in tags) {
    const value = key.includes('name') ? clean(tags[key]) : null;
    const language = value && LANGUAGE_NAME.exec(key)?.[1];
    if (language) named.names = { ...named.names, [language]: value };
    else if (value && OTHER_NAME.test(key)) named.aliases = [...(named.aliases ?? []), ...value.split(/ ?; ?/)];
  }
  return named;
}

export function isRoutable({ highway, route }: Tags): boolean {
  if (highway) return !NOT_YET_OR_NO_LONGER.has(highway) && !NOT_A_WAY_TO_GO.has(highway);
  return isFerry({ route });
}

export function isFerry({ route }: Tags): boolean {
  return route === 'ferry' || route === 'shuttle_train';
}

/** Some mappers put `footway=sidewalk` on the street itself, to say that it has one. */
export function isSidePath({ highway = '', footway, cycleway }: Tags): boolean {
  return /^(?:footway|path|cycleway|steps)$/.test(highway) && SIDE_PATHS.has(footway ?? cycleway ?? '');
}

/** A highway answers to its number as well as its name. */
export function streetNamesOf(tags: Tags): Named | undefined {
  if (!tags.highway || !isRoutable(tags) || isSidePath(tags)) return undefined;
  const numbered = /^(?:motorway|trunk|primary|secondary|tertiary)$/.test(tags.highway);
  const numbers = numbered ? (tags.ref ?? '').split(';').flatMap((ref) => /\b\d{1,3}[A-Z]?\b/.exec(ref) ?? []) : [];
  const highways = numbers.map((number) => `Highway ${number}`);
  const named = namesOf(tags, highways[0]);
  if (named && highways.length > 0) named.aliases = [...(named.aliases ?? []), ...highways];
  return named;
}

export function localityKindOf(tags: Tags): LocalityKind | undefined {
  return LOCALITY_KINDS.get(tags.place);
}

function categoryOf(tags: Tags): Category | undefined {
  let best = Infinity;
  for (const key in tags) {
    const value = categoryKeys.has(key) ? tags[key]?.split(';')[0] : undefined;
    if (!value || value === 'no' || value === 'vacant') continue;
    best = Math.min(best, categoryByTag.get(`${key}=${value}`) ?? categoryByTag.get(`${key}=*`) ?? Infinity);
  }
  return CATEGORIES[best];
}

export function poiOf(tags: Tags): (Named & { category: string | null; unnamed: boolean }) | undefined {
  const category = categoryOf(tags);
  if (!category && tags.natural === 'coastline') return undefined;
  if (!category && !(tags.name && OTHER_POI_KEYS.some((key) => tags[key]))) return undefined;
  const named = namesOf(tags, tags.brand);
  if (named) return { ...named, category: category?.id ?? null, unnamed: false };
  // An unnamed pool is nearly always in a back yard.
  const isPublic =
    category?.id === 'recreation.pool' ? tags.access === 'yes' : !/^(?:private|no)$/.test(tags.access ?? '');
  if (!category || !USEFUL_UNNAMED.test(category.id) || !isPublic) return undefined;
  return { name: category.names.en, names: category.names, aliases: null, category: category.id, unnamed: true };
}

export function addressOf(tags: Tags): { housenumber: string; street: string; unit: string | null } | undefined {
  const housenumber = clean(tags['addr:housenumber']);
  // A corner building may list two streets; its first number goes with the first.
  const [street, other] = housenumber ? (clean(tags['addr:street'] ?? tags['addr:place'])?.split(';') ?? []) : [];
  if (!housenumber || !street) return undefined;
  const [, name = street, unit] = /^(.+?),? (?:#|(?:unit|suite) #?)(\w+)$/i.exec(street) ?? [];
  return {
    housenumber: other ? housenumber.replace(/;.*/, '') : housenumber,
    street: name.trim(),
    unit: clean(tags['addr:unit'] ?? unit),
  };
}

export function whereaboutsOf(tags: Tags): Whereabouts {
  const [suburb, province, postcode] = [
    tags['addr:suburb'],
    tags['addr:province'] ?? tags['addr:state'],
    tags['addr:postcode'],
  ];
  return {
    city: clean(tags['addr:city']),
    areas: suburb ? [suburb] : null,
    region: (province && parseRegion(province)) || null,
    postcode: (postcode && extractPostcode(postcode).postcode) || null,
  };
}

/** The standard layer that a closed shape with these tags belongs to. */
export function layerOf(tags: Tags): string | undefined {
  const { boundary, leisure } = tags;
  if (!tags.name && !tags['name:en'] && !tags['name:fr']) return undefined;
  if (boundary === 'aboriginal_lands' || (boundary === 'protected_area' && tags.protect_class === '24')) {
    return 'aboriginal-lands';
  }
  if (boundary === 'administrative') {
    if (tags.admin_level === '4') return 'provinces';
    return tags.admin_level === '6' || tags.admin_level === '8' ? 'municipalities' : undefined;
  }
  const isPark = leisure === 'park' || leisure === 'nature_reserve';
  return isPark || boundary === 'national_park' || boundary === 'protected_area' ? 'parks' : undefined;
}

/** A winter road or an ice road, or any other that is there for part of the year only. */
export function isSeasonal(tags: Tags): boolean {
  const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'no';
  return (
    tags.highway !== undefined &&
    (isSet(tags.winter_road) ||
      isSet(tags.ice_road) ||
      tags.surface === 'ice' ||
      /^(?:yes|winter)/.test(tags.seasonal ?? ''))
  );
}
