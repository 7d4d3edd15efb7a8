import { z } from 'zod';
import { unique } from '@/lib/collections';
import type { Catalog } from '@/lib/db/catalog';
import type { Box } from '@/lib/geo/box';
import { covers, parseJurisdiction } from '@/lib/layers/coverage';
import { hitSchema } from '@/lib/layers/hits';
import { identify } from '@/lib/layers/identify';
import { describeLayer, layerSchema, listLayers } from '@/lib/layers/list';
import { queryLayer } from '@/lib/layers/query';
import { counted } from '@/lib/plural';
import { checkInCanada } from './coverage';
import * as field from './fields';
import { defineOperation } from './operation';
import { hitLine } from './summaries';

const { layerId } = field;
const geometry = field.flag.default(false).describe('Include each feature as GeoJSON, which can be very large');

/** "Nothing here" means little unless the reader knows whether the layer covers here. */
function emptyLine(catalog: Catalog, id: string, where: Box, noun: string): string {
  const { coverage, known_gaps: gaps } = describeLayer(catalog, id);
  if (!covers(catalog, id, where))
    return `${id} does not cover this ${noun}, so it cannot tell what is here. Its coverage: ${coverage}`;
  return `Nothing in ${id} here, though the layer covers this ${noun}.${gaps ? ` Known gaps: ${gaps}` : ''}`;
}

export const identifyOperation = defineOperation({
  name: 'identify',
  title: 'Identify the areas at a point',
  description:
    'Tells which province, municipality, park or other area a point in Canada is inside. See list_layers for the layers.',
  service: 'data',
  rest: { path: '/identify', methods: ['GET'], names: { coordinate: 'at' } },
  skill: {
    tags: ['data', 'boundaries', 'point-in-polygon', 'canada'],
    examples: () => [{ coordinate: [-79.3832, 43.6532] }],
  },
  input: z.object({
    coordinate: field.point.describe('[longitude, latitude]'),
    layers: field.list(layerId, 0, 32).optional().describe('Layer ids; municipalities and provinces unless given'),
    geometry,
  }),
  output: z.object({ at: z.array(z.number()), results: z.array(hitSchema) }),
  async run({ coordinate, layers: asked, geometry }, { db, catalog }) {
    checkInCanada(catalog.country, [coordinate]);
    const layers = asked?.length ? unique(asked) : ['municipalities', 'provinces'];
    const results = await identify(db, catalog, coordinate, layers, geometry);
    const empty = layers.filter((id) => !results.some(({ layer }) => layer === id));
    return {
      result: { at: coordinate, results },
      summary: () =>
        [
          `${counted(results.length, 'result')}:`,
          ...results.map(hitLine),
          ...empty.map((id) => emptyLine(catalog, id, [...coordinate, ...coordinate], 'point')),
        ].join('\n'),
    };
  },
});

export const dataQuery = defineOperation({
  name: 'data_query',
  title: 'List the features in a box',
  description:
    "Lists one layer's features that overlap a bounding box, a page at a time. See list_layers for the layers.",
  service: 'data',
  rest: { path: '/data/query', methods: ['GET'] },
  skill: {
    tags: ['data', 'boundaries', 'features', 'canada'],
    examples: () => [{ layer: 'provinces', bbox: [-68, 43, -59, 48] }],
  },
  input: z.object({
    layer: layerId.describe('A layer id, such as provinces or parks'),
    bbox: field.box.describe('[minLng, minLat, maxLng, maxLat]'),
    limit: field.clamped(1, 50).default(50).describe('How many features; 50 unless given'),
    geometry,
    cursor: field.text(4_000).optional().describe('The next_cursor of the page before'),
  }),
  output: z.object({
    layer: z.string(),
    bbox: z.array(z.number()),
    results: z.array(hitSchema),
    next_cursor: z.string().optional(),
  }),
  async run(query, { db, catalog }) {
    const { results, nextCursor } = await queryLayer(db, catalog, query);
    const notes = nextCursor ? [`There are more: pass cursor "${nextCursor}".`] : [];
    return {
      result: { layer: query.layer, bbox: query.bbox, results, next_cursor: nextCursor },
      summary: () =>
        (results.length > 0
          ? [`${counted(results.length, 'result')}:`, ...results.map(hitLine), ...notes]
          : [emptyLine(catalog, query.layer, query.bbox, 'box')]
        ).join('\n'),
    };
  },
});

export const listLayersOperation = defineOperation({
  name: 'list_layers',
  title: 'List the data layers',
  description: 'Lists the layers that identify and data_query can use, with what each covers and its licence.',
  service: 'data',
  rest: { path: '/layers', methods: ['GET'] },
  skill: { tags: ['data', 'layers', 'catalogue', 'canada'], examples: () => [{}], unlisted: ['jurisdiction'] },
  input: z.object({
    jurisdiction: field.text(40).optional().describe('Only the layers for CA, or for a province such as CA-AB'),
  }),
  output: z.array(layerSchema),
  async run({ jurisdiction }, { catalog }) {
    const wanted = `${jurisdiction ? (parseJurisdiction(jurisdiction) ?? '') : 'CA'}-`;
    // CA includes CA-AB, and a layer for all of Canada serves Alberta too.
    const result = listLayers(catalog).filter((layer) =>
      layer.jurisdiction?.some((code) => `${code}-`.startsWith(wanted) || wanted.startsWith(`${code}-`)),
    );
    const lines = (): string[] =>
      result.map(({ id, display_name, coverage }) => `${id}: ${display_name.en}. ${coverage}`);
    return { result, summary: () => [`${counted(result.length, 'layer')}:`, ...lines()].join('\n') };
  },
});

export const getLayer = defineOperation({
  name: 'get_layer',
  title: 'Describe a data layer',
  description: "Gives one layer's names, coverage and licence.",
  service: 'data',
  rest: { path: '/layers/{id}', methods: ['GET'] },
  input: z.object({ id: layerId.describe('A layer id, such as provinces') }),
  output: layerSchema,
  async run({ id }, { catalog }) {
    return { result: describeLayer(catalog, id, 'not_found') };
  },
});
