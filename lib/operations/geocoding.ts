import { z } from 'zod';
import { parseRegion } from '@/lib/address/region';
import { ApiError } from '@/lib/errors';
import { autocomplete } from '@/lib/geocoding/autocomplete';
import { inBatches } from '@/lib/geocoding/batch';
import { type GeocodeResult, LAYERS, resultSchema } from '@/lib/geocoding/result';
import { LONGEST_QUERY, search } from '@/lib/geocoding/search';
import type { SearchOptions } from '@/lib/geocoding/search-area';
import { searchParts } from '@/lib/geocoding/structured';
import { checkCountry, checkInCanada, isSwapped } from './coverage';
import * as field from './fields';
import { type Context, defineOperation, type Outcome } from './operation';
import { summarizeResults } from './summaries';

const MOST_QUERIES = 1_000;

const SEARCH_NAMES = { query: 'q', near: 'focus', language: 'lang' };

export const common = {
  limit: field.clamped(1, 50).default(10).describe('How many results; 10 unless given'),
  language: field.language.optional(),
  country: field.text(60).optional().describe('Only Canada is covered'),
};
export const layers = field
  .list(field.oneOf(LAYERS), 0, LAYERS.length)
  .optional()
  .describe('Only these kinds of result');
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

export function listed(result: GeocodeResult[]): Outcome<GeocodeResult[]> {
  return { result, summary: () => summarizeResults(result) };
}

export const geocodeSearch = defineOperation({
  name: 'geocode_search',
  title: 'Find an address or place',
  description:
    'Finds coordinates for a Canadian address, intersection, postal code, town or named place, written in English, French or syllabics. Use it first when another tool needs a point. For a kind of place, such as any pharmacy, use geocode_nearby. Check match_type and confidence before relying on a result.',
  service: 'geocode',
  rest: { path: '/geocode/search', methods: ['GET'], names: SEARCH_NAMES },
  skill: {
    tags: ['geocoding', 'address', 'search', 'canada'],
    examples: () => [{ query: 'Iqaluit' }, { query: 'Trois-Rivières, QC', limit: 1 }],
    unlisted: ['country'],
  },
  input: z.object({
    query: field.text(LONGEST_QUERY).describe('The whole address or name, with its city if known'),
    ...searchFilters.shape,
  }),
  output: z.array(resultSchema),
  run: async ({ query, ...filters }, context) => listed(await search(context, query, searchOptions(filters, context))),
});

export const geocodeAutocomplete = defineOperation({
  name: 'geocode_autocomplete',
  title: 'Complete an address or place',
  description: 'Suggests addresses and places as someone types. The last word is taken as the start of a word.',
  service: 'geocode',
  rest: {
    path: '/geocode/autocomplete',
    methods: ['GET'],
    names: SEARCH_NAMES,
    example: () => ({ query: 'Charlottet' }),
  },
  input: z.object({ query: field.text(LONGEST_QUERY).describe('What has been typed so far'), ...searchFilters.shape }),
  output: z.array(resultSchema),
  run: async ({ query, ...filters }, context) => ({
    result: await autocomplete(context, query, searchOptions(filters, context)),
  }),
});

export const geocodeStructured = defineOperation({
  name: 'geocode_structured',
  title: 'Find an address given in parts',
  description: 'Finds coordinates for an address whose street, city and postal code are given apart.',
  service: 'geocode',
  rest: {
    path: '/geocode/structured',
    methods: ['GET'],
    names: SEARCH_NAMES,
    example: () => ({ city: 'Windsor', region: 'NS' }),
  },
  input: z.object({
    address: field
      .text(300)
      .optional()
      .describe('The civic number and street. One of address, city and postalcode is needed'),
    city: field.text(100).optional().describe('The city, town or former city'),
    postalcode: field.text(20).optional().describe('A postal code, or its first three characters'),
    ...searchFilters.shape,
  }),
  output: z.array(resultSchema),
  async run({ address, city, postalcode, ...filters }, context) {
    if (!address && !city && !postalcode) throw new ApiError('bad_request', 'address, city or postalcode is required');
    return { result: await searchParts(context, { address, city, postalcode }, searchOptions(filters, context)) };
  },
});

const queries = field.field({ type: 'array', items: { type: 'string' }, maxItems: MOST_QUERIES }, (value, refuse) => {
  if (!Array.isArray(value) || value.length === 0) return refuse('must be a list of strings');
  if (value.length > MOST_QUERIES)
    return refuse(`has ${value.length} strings; the limit is ${MOST_QUERIES}`, 'too_many_locations');
  const bad = value.findIndex((query) => query !== null && (typeof query !== 'string' || query.length > LONGEST_QUERY));
  if (bad >= 0)
    return refuse(`must be strings of up to ${LONGEST_QUERY} characters, and the one at index ${bad} is not`);
  return value.map((query) => String(query ?? '').trim());
});

export const geocodeBatch = defineOperation({
  name: 'geocode_batch',
  title: 'Find many addresses',
  description: 'Searches for up to 1,000 addresses or places at once. Each that is not blank counts as one call.',
  service: 'geocode',
  rest: {
    path: '/geocode/batch',
    methods: ['POST'],
    names: SEARCH_NAMES,
    example: () => ({ queries: ['Iqaluit', 'Trois-Rivières, QC'], limit: 1 }),
  },
  input: z.object({ queries: queries.describe('The addresses or names'), ...searchFilters.shape }),
  output: z.array(z.array(resultSchema)),
  calls: (input) => input.queries.filter(Boolean).length,
  async run({ queries, ...filters }, context) {
    const options = searchOptions(filters, context);
    return { result: await inBatches(queries, async (query) => (query ? search(context, query, options) : [])) };
  },
});
