import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  customType,
  date,
  doublePrecision,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { PLACE_LAYERS } from '@/lib/address/place';
import type { Box } from '@/lib/geo/box';
import type { CountryShapes } from '@/lib/geo/country';
import type { Point } from '@/lib/geo/point';
import { PROVINCE_CODES } from '@/lib/geo/provinces';
import type { SourceId } from './sources';

export const boxLiteral = ([west, south, east, north]: Box): string => `(${west},${south}),(${east},${north})`;
/** Points are projected metres, and a centimetre is far quicker to write than all seventeen digits. */
export const pointLiteral = ([x, y]: Point): string => `(${Math.round(x * 100)}e-2,${Math.round(y * 100)}e-2)`;

const box = customType<{ data: Box; driverData: string }>({ dataType: () => 'box', toDriver: boxLiteral });
const point = customType<{ data: Point; driverData: string }>({ dataType: () => 'point', toDriver: pointLiteral });
const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });
const time = (name: string) => timestamp(name, { withTimezone: true });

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

export const PLAN_IDS = ['dev', 'pro', 'unlimited'] as const;

const stamps = () => ({ createdAt: time('created_at').notNull(), updatedAt: time('updated_at').notNull() });
const userId = () => text('user_id').references(() => users.id, { onDelete: 'cascade' });

// These four are better-auth's, which fixes their fields.
export const users = pgTable('users', {
  id: text('id').primaryKey(),
  name: text('name').notNull(),
  email: text('email').notNull().unique(),
  emailVerified: boolean('email_verified').notNull(),
  image: text('image'),
  ...stamps(),
});

export const sessions = pgTable(
  'sessions',
  {
    id: text('id').primaryKey(),
    userId: userId().notNull(),
    token: text('token').notNull().unique(),
    expiresAt: time('expires_at').notNull(),
    ipAddress: text('ip_address'),
    userAgent: text('user_agent'),
    ...stamps(),
  },
  (table) => [index('sessions_user').on(table.userId)],
);

export const credentials = pgTable(
  'credentials',
  {
    id: text('id').primaryKey(),
    userId: userId().notNull(),
    accountId: text('account_id').notNull(),
    providerId: text('provider_id').notNull(),
    password: text('password'),
    accessToken: text('access_token'),
    refreshToken: text('refresh_token'),
    idToken: text('id_token'),
    accessTokenExpiresAt: time('access_token_expires_at'),
    refreshTokenExpiresAt: time('refresh_token_expires_at'),
    scope: text('scope'),
    ...stamps(),
  },
  (table) => [index('credentials_user').on(table.userId)],
);

export const verifications = pgTable(
  'verifications',
  {
    id: text('id').primaryKey(),
    identifier: text('identifier').notNull(),
    value: text('value').notNull(),
    expiresAt: time('expires_at').notNull(),
    ...stamps(),
  },
  (table) => [index('verifications_identifier').on(table.identifier)],
);

/** What a plan and its monthly allowance belong to. One that the command made for a key has no user. */
export const accounts = pgTable('accounts', {
  id: uuid('id').primaryKey().defaultRandom(),
  plan: text('plan', { enum: PLAN_IDS }).notNull(),
  createdAt: time('created_at').notNull().defaultNow(),
  userId: userId().unique(),
  revokedAt: time('revoked_at'),
});

export const invitations = pgTable('invitations', {
  email: text('email').primaryKey(),
  /** SHA-256 of the token in its link. */
  hash: text('hash').notNull().unique(),
  plan: text('plan', { enum: PLAN_IDS }).notNull(),
  expiresAt: time('expires_at').notNull(),
});

/** Recent tries at a password, or at anything else that must not be repeated freely. */
export const attempts = pgTable(
  'attempts',
  {
    /** SHA-256 of what is counted, since people type passwords in the field for their address. */
    subject: text('subject').primaryKey(),
    count: integer('count').notNull(),
    expiresAt: time('expires_at').notNull(),
  },
  (table) => [index('attempts_expiry').on(table.expiresAt)],
);

export const auditEvents = pgTable(
  'audit_events',
  {
    id: serial('id').primaryKey(),
    account: uuid('account')
      .notNull()
      .references(() => accounts.id, { onDelete: 'cascade' }),
    at: time('at').notNull().defaultNow(),
    /** An email address, or nothing for the operator. */
    actor: text('actor'),
    action: text('action', {
      enum: [
        'account_created',
        'account_revoked',
        'account_restored',
        'plan_changed',
        'password_changed',
        'password_reset',
        'reset_link_made',
        'key_created',
        'key_changed',
        'key_rotated',
        'key_revoked',
      ],
    }).notNull(),
    /** The key or the plan, as it was called then. */
    subject: text('subject').notNull().default(''),
  },
  (table) => [index('audit_events_account').on(table.account, table.id)],
);

export const apiKeys = pgTable(
  'api_keys',
  {
    id: text('id').primaryKey(),
    account: uuid('account')
      .notNull()
      .references(() => accounts.id, { onDelete: 'cascade' }),
    name: text('name').notNull(),
    /** SHA-256 of the key. The key itself is never stored. */
    hash: text('hash').notNull().unique(),
    /** A `site` or `batch` row has no key. It counts the calls that the site's own pages make. */
    kind: text('kind', { enum: ['live', 'test', 'site', 'batch'] }).notNull(),
    /** The key's last four characters, to know it by. */
    ending: text('ending').notNull().default(''),
    /** Empty for every service, and likewise for any origin. */
    scopes: jsonb('scopes').$type<('geocode' | 'route' | 'data' | 'maps')[]>().notNull().default([]),
    origins: jsonb('origins').$type<string[]>().notNull().default([]),
    expiresAt: time('expires_at'),
    rotatedAt: time('rotated_at'),
    createdAt: time('created_at').notNull().defaultNow(),
    revokedAt: time('revoked_at'),
    /** The latest minute in which it was used, counted from 1970, and its calls in that minute. */
    minute: integer('minute').notNull().default(0),
    minuteCalls: integer('minute_calls').notNull().default(0),
  },
  (table) => [index('api_keys_account').on(table.account)],
);

export const usage = pgTable(
  'usage',
  {
    key: text('key')
      .notNull()
      .references(() => apiKeys.id, { onDelete: 'cascade' }),
    /** In UTC. */
    day: date('day').notNull(),
    service: text('service').notNull(),
    calls: bigint('calls', { mode: 'number' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.key, table.day, table.service] })],
);

/** The last save of usage that each process has made, so that one that is sent again is not counted again. */
export const meters = pgTable('meters', {
  id: uuid('id').primaryKey(),
  save: bigint('save', { mode: 'number' }).notNull(),
  savedAt: time('saved_at').notNull(),
});

/** Generated on first use. They are here, not in the data folder, so that every instance has the same. */
export const secrets = pgTable('secrets', {
  name: text('name').primaryKey(),
  value: text('value').notNull(),
});

/** The other agents that the operator has listed. */
export const registryAgents = pgTable('registry_agents', {
  cardUrl: text('card_url').primaryKey(),
  /** The last good card. It is text because jsonb refuses some strings that JSON allows. */
  card: text('card').notNull(),
  fetchedAt: time('fetched_at').notNull(),
  /** Why the latest refresh failed, if it did. */
  failure: text('failure'),
});
