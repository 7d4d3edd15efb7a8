import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { PLACE_LAYERS } from '@/lib/address/place';
import type { SourceId } from '@/lib/db/sources';
import type { Box } from '@/lib/geo/box';
import type { CountryShapes } from '@/lib/geo/country';
import type { Point } from '@/lib/geo/point';
import { PROVINCE_CODES } from '@/lib/geo/provinces';
import { box, bytes, point, time } from './columns';

/** One row. Changing it is the single step that puts new data in service. */
export const deployment = pgTable('deployment', {
  one: boolean('one').primaryKey().default(true),
  /** Tells this database's files apart in a data folder. */
  id: uuid('id').notNull().defaultRandom(),
  dataVersion: integer('data_version').notNull().default(0),
  country: jsonb('country').$type<CountryShapes>(),
  graph: text('graph'),
  graphBuiltAt: time('graph_built_at'),
  firstStartedAt: time('first_started_at'),
});

export interface DatasetCounts {
  places: number;
  streets: number;
  addresses: number;
  pois: number;
  provinces: string[];
  /** The ends of a stretch of an ordinary street, for examples. */
  exampleStreet?: [Point, Point];
  /** Features by layer id. */
  layers: Record<string, number>;
  /** By layer id, the convex ring around its features. */
  outlines?: Record<string, Point[]>;
}

/** What the operator said of a layer that they added, completed from its features. */
export interface LayerDescription {
  id: string;
  display_name: { en: string; fr: string };
  licence: string;
  attribution: string;
  coverage: string;
  known_gaps?: string;
  source?: string;
  source_url?: string;
  jurisdiction: string[];
  /** It has every feature of its kind in its jurisdiction, however far apart they are. */
  isComplete?: boolean;
}

/** Every row of data carries its dataset's id, and is served only while that dataset is live. */
export const datasets = pgTable(
  'datasets',
  {
    id: serial('id').primaryKey(),
    name: text('name').notNull(),
    state: text('state', { enum: ['loading', 'live', 'retired'] }).notNull(),
    source: text('source').$type<SourceId>().notNull(),
    /** Given by the operator, in place of the source's usual one. */
    licence: text('licence'),
    /** Tells whether the default data has changed since it was loaded. */
    checksum: text('checksum'),
    hasRoads: boolean('has_roads').notNull().default(false),
    counts: jsonb('counts').$type<DatasetCounts>(),
    extent: jsonb('extent').$type<Box>(),
    layer: jsonb('layer').$type<LayerDescription>(),
    lexicon: bytes('lexicon'),
    /** The format of its name index and lexicon. 0 until they are made. */
    indexVersion: integer('index_version').notNull().default(0),
    sourceDate: time('source_date'),
    importedAt: time('imported_at').notNull().defaultNow(),
  },
  (table) => [uniqueIndex('datasets_live_name').on(table.name).where(sql`state = 'live'`)],
);

const dataset = () => integer('dataset').notNull();

export const places = pgTable(
  'places',
  {
    dataset: dataset(),
    id: integer('id').notNull(),
    layer: text('layer', { enum: PLACE_LAYERS }).notNull(),
    source: text('source').notNull(),
    sourceId: text('source_id').notNull(),
    name: text('name').notNull(),
    names: jsonb('names').$type<Record<string, string>>(),
    aliases: jsonb('aliases').$type<string[]>(),
    category: text('category'),
    lng: doublePrecision('lng').notNull(),
    lat: doublePrecision('lat').notNull(),
    population: integer('population').notNull(),
    radius: integer('radius').notNull(),
    city: text('city'),
    areas: jsonb('areas').$type<string[]>(),
    region: text('region', { enum: PROVINCE_CODES }),
    postcode: text('postcode'),
    housenumber: text('housenumber'),
    street: text('street'),
    /** Whether the gazetteer holds it in memory. */
    resident: boolean('resident').notNull(),
    /** Projected. Only named POIs have one. */
    at: point('at'),
    /** Projected, then shifted to its category's own stretch of the plane. */
    categoryAt: point('category_at'),
  },
  (table) => [
    primaryKey({ columns: [table.dataset, table.id] }),
    index('places_resident').on(table.dataset).where(sql`resident`),
    index('places_at').using('gist', table.at).where(sql`at is not null`),
    index('places_category_at').using('gist', table.categoryAt).where(sql`category_at is not null`),
  ],
);

/** A dataset's name index, in parts. lib/address/name-index-format.ts has the format. */
export const nameIndexParts = pgTable(
  'name_index_parts',
  { dataset: dataset(), start: integer('start').notNull(), bytes: bytes('bytes').notNull() },
  (table) => [primaryKey({ columns: [table.dataset, table.start] })],
);

export const addresses = pgTable(
  'addresses',
  {
    dataset: dataset(),
    street: integer('street').notNull(),
    lng: doublePrecision('lng').notNull(),
    lat: doublePrecision('lat').notNull(),
    /** Projected. Only one of a building's units has one, and stands for the building. */
    at: point('at'),
    number: integer('number').notNull(),
    /** Metres by which the point may miss the building. */
    uncertainty: integer('uncertainty').notNull(),
    suffix: text('suffix').notNull(),
    label: text('label').notNull(),
    unit: text('unit'),
    postcode: text('postcode'),
    sourceId: text('source_id').notNull(),
  },
  (table) => [
    index('addresses_number').on(table.dataset, table.street, table.number),
    // A quadtree: with all of Canada, GiST's boxes overlap so much that a search reads several times the pages.
    index('addresses_at').using('spgist', table.at).where(sql`at is not null`),
  ],
);

/** A line along one side of a street, numbered from `low` to `high`. */
export const addressRanges = pgTable(
  'address_ranges',
  {
    dataset: dataset(),
    street: integer('street').notNull(),
    low: integer('low').notNull(),
    high: integer('high').notNull(),
    step: integer('step').notNull(),
    sourceId: text('source_id').notNull(),
    line: bytes('line').notNull(),
  },
  (table) => [index('address_ranges_street').on(table.dataset, table.street, table.low)],
);

/** A street's shape, in short runs. */
export const streetLines = pgTable(
  'street_lines',
  {
    dataset: dataset(),
    street: integer('street').notNull(),
    /** Projected. */
    box: box('box').notNull(),
    line: bytes('line').notNull(),
  },
  (table) => [
    index('street_lines_street').on(table.dataset, table.street),
    index('street_lines_box').using('gist', table.box),
  ],
);

export const seasonalRoads = pgTable(
  'seasonal_roads',
  { dataset: dataset(), name: text('name'), line: bytes('line').notNull() },
  (table) => [index('seasonal_roads_dataset').on(table.dataset)],
);

export const features = pgTable(
  'features',
  {
    dataset: dataset(),
    id: integer('id').notNull(),
    layer: text('layer').notNull(),
    /** The public id. Two datasets that hold the same feature give it the same key. */
    key: text('key').notNull(),
    name: text('name').notNull(),
    province: text('province', { enum: PROVINCE_CODES }),
    properties: jsonb('properties').$type<Record<string, unknown>>().notNull(),
    /** Too coarse to tell which side of its edge a point is on. */
    approximate: boolean('approximate').notNull(),
    box: box('box').notNull(),
    /** GeoJSON. */
    geometry: text('geometry').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.dataset, table.id] }),
    index('features_key').on(table.layer, table.key),
    index('features_box').using('gist', table.box),
  ],
);

/** A feature's shape, cut into pieces of a bounded number of vertices. */
export const featurePieces = pgTable(
  'feature_pieces',
  {
    dataset: dataset(),
    feature: integer('feature').notNull(),
    layer: text('layer').notNull(),
    box: box('box').notNull(),
    /** If not, it is a stretch of a line or one point, and its box is padded by what counts as on it. */
    isArea: boolean('is_area').notNull().default(true),
    rings: bytes('rings').notNull(),
  },
  (table) => [
    index('feature_pieces_feature').on(table.dataset, table.feature),
    index('feature_pieces_box').using('gist', table.box),
  ],
);

/** What tiles are drawn from. lib/maps/cells.ts has the format. */
export const tileCells = pgTable(
  'tile_cells',
  {
    dataset: dataset(),
    /** A large import writes a cell more than once. */
    batch: integer('batch').notNull(),
    cell: bigint('cell', { mode: 'number' }).notNull(),
    /** The basemap, or a layer's id. */
    tileset: text('tileset').notNull(),
    pieces: bytes('pieces').notNull(),
  },
  (table) => [index('tile_cells_cell').on(table.tileset, table.cell), index('tile_cells_dataset').on(table.dataset)],
);

export const DATASET_TABLES = [
  tileCells,
  nameIndexParts,
  addresses,
  addressRanges,
  streetLines,
  seasonalRoads,
  featurePieces,
  features,
  places,
];
