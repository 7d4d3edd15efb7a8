import { z } from 'zod';
import { CATEGORIES, type Category, findCategories } from '@/lib/address/categories';
import { parseRegion } from '@/lib/address/region';
import { unique } from '@/lib/collections';
import { ApiError } from '@/lib/errors';
import { boxCentre } from '@/lib/geo/box';
import { nearby } from '@/lib/geocoding/nearby';
import { type GeocodeResult, LAYERS, resultSchema } from '@/lib/geocoding/result';
import { reverse } from '@/lib/geocoding/reverse';
import { search } from '@/lib/geocoding/search';
import type { SearchOptions } from '@/lib/geocoding/search-area';
import { checkCountry, checkInCanada, isSwapped } from './coverage';
import * as field from './fields';
import { type Context, defineOperation, type Outcome } from './operation';
import { summarizeResults } from './summaries';

const LONGEST_QUERY = 500;
const DEFAULT_RADIUS = 5_000;

const common = {
  limit: field.clamped(1, 50).default(10).describe('How many results; 10 unless given'),
  language: field.language.optional(),
  country: field.text(60).optional(),
};
const layers = field.list(field.oneOf(LAYERS), 0, LAYERS.length).optional().describe('Only these kinds of result');
const region = field.field(
  { type: 'string' },
  (value, refuse) =>
    (typeof value === 'string' && parseRegion(value)) ||
    refuse('must be a province or territory, such as AB or Québec'),
);

const searchFilters = z.object({
  ...common,
  near: field.point.optional().describe('[longitude, latitude]. Prefer results within about 25 km of it'),
  bbox: field.box.optional().describe('[minLng, minLat, maxLng, maxLat]. Only results inside it'),
  region: region.optional().describe('Only results in this province or territory, by code or name'),
  layers,
});

function searchOptions(
  { near, country, layers, ...rest }: z.output<typeof searchFilters>,
  { catalog }: Context,
): SearchOptions {
  checkCountry(country);
  // Someone abroad may well search Canada, so a focus is refused only when it is plainly back to front.
  if (near && isSwapped(catalog.country, near)) checkInCanada(catalog.country, [near]);
  return { ...rest, focus: near, layers: layers?.length ? layers : undefined };
}

function listed(result: GeocodeResult[]): Outcome<GeocodeResult[]> {
  return { result, summary: () => summarizeResults(result) };
}

function categoriesNamed(word: string): Category[] {
  const categories = findCategories(word);
  if (categories) return categories;
  const hint = 'use a word such as pharmacy, or an id from /geocode/categories';
  throw new ApiError('bad_request', `unknown category ${JSON.stringify(word)}: ${hint}`);
}

export const geocodeSearch = defineOperation({
  name: 'geocode_search',
  title: 'Find an address or place',
  description:
    'Finds coordinates for a Canadian address, intersection, postal code, town or named place, written in English, French or syllabics. Check match_type and confidence before relying on a result.',
  service: 'geocode',
  rest: { path: '/geocode/search', methods: ['GET'], names: { query: 'q', near: 'focus', language: 'lang' } },
  skill: {
    tags: ['geocoding', 'address', 'search', 'canada'],
    examples: [{ query: 'Iqaluit' }, { query: 'Trois-Rivières, QC', limit: 1 }],
    unlisted: ['country'],
  },
  input: z.object({
    query: field.text(LONGEST_QUERY).describe('The whole address or name, with its city if known'),
    ...searchFilters.shape,
  }),
  output: z.array(resultSchema),
  run: async ({ query, ...filters }, context) => listed(await search(context, query, searchOptions(filters, context))),
});

export const geocodeReverse = defineOperation({
  name: 'geocode_reverse',
  title: 'Name a point',
  description: 'Tells what is at a point in Canada: the nearest addresses, named places and streets, or else its town.',
  service: 'geocode',
  rest: { path: '/geocode/reverse', methods: ['GET'], names: { coordinate: 'near', language: 'lang' } },
  skill: {
    tags: ['geocoding', 'reverse-geocoding', 'address', 'canada'],
    examples: [{ coordinate: [-114.0719, 51.0447], limit: 1 }],
    unlisted: ['country', 'layers'],
  },
  input: z.object({ coordinate: field.point.describe('[longitude, latitude]'), ...common, layers }),
  output: z.array(resultSchema),
  async run({ coordinate, country, layers, ...options }, context) {
    checkCountry(country);
    checkInCanada(context.catalog.country, [coordinate]);
    return listed(await reverse(context, coordinate, { ...options, layers: layers?.length ? layers : undefined }));
  },
});

export const geocodeNearby = defineOperation({
  name: 'geocode_nearby',
  title: 'Find places by category',
  description:
    'Lists the nearest places of a kind, such as pharmacies, cafés or charging stations, around a point in Canada.',
  service: 'geocode',
  rest: { path: '/geocode/nearby', methods: ['GET'], names: { categories: 'category', language: 'lang' } },
  skill: {
    tags: ['geocoding', 'places', 'poi', 'nearby', 'canada'],
    examples: [{ categories: ['pharmacy'], near: [-85, 54] }],
    unlisted: ['country', 'bbox'],
    required: ['near'],
  },
  input: z.object({
    categories: field
      .list(field.text(60), 1, 8)
      .describe('English or French words (pharmacy, épicerie) or ids (food.cafe)'),
    near: field.point.optional().describe('[longitude, latitude]'),
    bbox: field.box.optional(),
    radius: field.clamped(50, 50_000).optional().describe('Metres; 5000 unless given'),
    ...common,
  }),
  output: z.array(resultSchema),
  async run({ categories, near, bbox, radius, country, ...options }, context) {
    const centre = near ?? (bbox && boxCentre(bbox));
    if (!centre) throw new ApiError('bad_request', 'near must be [longitude, latitude], unless a bbox is given');
    checkCountry(country);
    if (near) checkInCanada(context.catalog.country, [near]);
    const within = near && (radius ?? (bbox ? undefined : DEFAULT_RADIUS));
    return listed(
      await nearby(context, unique(categories.flatMap(categoriesNamed)), { ...options, centre, bbox, radius: within }),
    );
  },
});

export const geocodeCategories = defineOperation({
  name: 'geocode_categories',
  title: 'List the categories',
  description: 'Lists the categories that a nearby search takes, with their English and French names.',
  service: 'geocode',
  rest: { path: '/geocode/categories', methods: ['GET'] },
  input: z.object({}),
  output: z.array(z.object({ id: z.string(), names: z.object({ en: z.string(), fr: z.string() }) })),
  run: async () => ({ result: CATEGORIES.map(({ id, names }) => ({ id, names })) }),
});
