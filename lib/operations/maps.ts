import { z } from 'zod';
import { unique } from '@/lib/collections';
import { ApiError } from '@/lib/errors';
import { checkLayerIds, describeLayer } from '@/lib/layers/list';
import { MODES, STYLES } from '@/lib/maps/palettes';
import { Payload } from '@/lib/maps/payload';
import { buildStyle } from '@/lib/maps/style';
import * as field from './fields';
import { defineOperation } from './operation';

const VECTOR_TILE = 'application/vnd.mapbox-vector-tile';
/** A PMTiles basemap may go deeper than our own tiles do. */
const DEEPEST_ZOOM = 22;

const coordinate = field.number(0, 2 ** DEEPEST_ZOOM - 1, { whole: true });
const tile = {
  z: field.number(0, DEEPEST_ZOOM, { whole: true }).describe('The zoom, from 0 to 14'),
  x: coordinate.describe('The column, from the west'),
  y: coordinate.describe('The row, from the north, with no file extension'),
};
const payload = z.custom<Payload>((value) => value instanceof Payload);

export const basemapTile = defineOperation({
  name: 'basemap_tile',
  title: 'Get a basemap tile',
  description: 'Gives a vector tile in the Protomaps basemap schema.',
  service: 'maps',
  rest: { path: '/tiles/{z}/{x}/{y}', methods: ['GET'], mediaType: VECTOR_TILE },
  input: z.object(tile),
  output: payload,
  run: async (asked, { db, catalog, tiles }) => ({ result: await tiles.basemap(db, catalog, asked) }),
});

export const layerTile = defineOperation({
  name: 'layer_tile',
  title: "Get a data layer's tile",
  description: "Gives a vector tile of one layer's features, to draw over a map.",
  service: 'maps',
  rest: { path: '/layers/{id}/{z}/{x}/{y}', methods: ['GET'], mediaType: VECTOR_TILE },
  input: z.object({ id: field.layerId.describe('A layer id, such as provinces'), ...tile }),
  output: payload,
  async run({ id, ...asked }, { db, catalog, tiles }) {
    checkLayerIds(catalog, [id], 'not_found');
    return { result: await tiles.overlay(db, catalog, id, asked) };
  },
});

export const mapStyle = defineOperation({
  name: 'map_style',
  title: 'Get a map style',
  description: "Gives a MapLibre style whose tile URLs carry the caller's key.",
  service: 'maps',
  rest: { path: '/styles/{style}.json', methods: ['GET'], names: { language: 'lang' } },
  input: z.object({
    style: field.text(100).describe(`One of ${STYLES.join(', ')}`),
    mode: field.oneOf(MODES).default('light').describe('light unless given'),
    language: field.language.optional(),
    overlays: field.list(field.layerId, 0, 8).default([]).describe('Ids of data layers to draw over the map'),
  }),
  output: z.looseObject({ version: z.literal(8) }).describe('A MapLibre style'),
  async run({ style: asked, overlays: ids, ...options }, { catalog, tiles, apiUrl }, key) {
    const style = STYLES.find((name) => name === asked);
    if (!style)
      throw new ApiError('not_found', `unknown style ${JSON.stringify(asked)}; the styles are ${STYLES.join(', ')}`);
    const overlays = unique(ids).map((id) => describeLayer(catalog, id));
    return {
      result: buildStyle(catalog, await tiles.describeBasemap(catalog), { ...options, style, overlays, apiUrl, key }),
    };
  },
});
