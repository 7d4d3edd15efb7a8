import { z } from 'zod';
import { CATEGORIES, type Category, findCategories } from '@/lib/address/categories';
import { unique } from '@/lib/collections';
import { ApiError } from '@/lib/errors';
import { boxCentre } from '@/lib/geo/box';
import { nearby } from '@/lib/geocoding/nearby';
import { resultSchema } from '@/lib/geocoding/result';
import { reverse } from '@/lib/geocoding/reverse';
import { checkCountry, checkInCanada } from './coverage';
import * as field from './fields';
import { common, layers, listed } from './geocoding';
import { defineOperation } from './operation';

const DEFAULT_RADIUS = 5_000;

function categoriesNamed(word: string): Category[] {
  const categories = findCategories(word);
  if (categories) return categories;
  const hint = 'use a word such as pharmacy, or an id from /geocode/categories';
  throw new ApiError('bad_request', `unknown category ${JSON.stringify(word)}: ${hint}`);
}

export const geocodeReverse = defineOperation({
  name: 'geocode_reverse',
  title: 'Name a point',
  description:
    'Tells what is at a point in Canada: the nearest addresses, named places and streets, or else its town. For the province, municipality or park that holds it, use identify.',
  service: 'geocode',
  rest: { path: '/geocode/reverse', methods: ['GET'], names: { coordinate: 'near', language: 'lang' } },
  skill: {
    tags: ['geocoding', 'reverse-geocoding', 'address', 'canada'],
    examples: () => [{ coordinate: [-114.0719, 51.0447], limit: 1 }],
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
    'Lists the nearest places of a kind, such as pharmacies, cafés or charging stations, around a point in Canada, by straight-line distance. For one place by its name, use geocode_search.',
  service: 'geocode',
  rest: { path: '/geocode/nearby', methods: ['GET'], names: { categories: 'category', language: 'lang' } },
  skill: {
    tags: ['geocoding', 'places', 'poi', 'nearby', 'canada'],
    examples: ([near]) => [{ categories: ['pharmacy', 'restaurant'], near, radius: 50_000 }],
    unlisted: ['country', 'bbox'],
    required: ['near'],
  },
  input: z.object({
    categories: field
      .list(field.text(60), 1, 8)
      .describe('English or French words (pharmacy, épicerie) or ids (food.cafe)'),
    near: field.point.optional().describe('[longitude, latitude]'),
    bbox: field.box.optional().describe('[minLng, minLat, maxLng, maxLat], in place of near'),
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
