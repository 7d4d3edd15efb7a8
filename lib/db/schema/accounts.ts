import {
  bigint,
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  serial,
  text,
  uuid,
} from 'drizzle-orm/pg-core';
import { time } from './columns';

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
