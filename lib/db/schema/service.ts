import { pgTable, text } from 'drizzle-orm/pg-core';
import { time } from './columns';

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
