import { drizzle, type PostgresJsDatabase } from 'drizzle-orm/postgres-js';
import postgres from 'postgres';

/** Drizzle, with the driver as `$client` for the lateral and nearest-neighbour queries that Drizzle cannot express. */
export type Database = PostgresJsDatabase & { $client: postgres.Sql };

export type DatabaseAddress = { url: string } | { socketPath: string };

/**
 * Every query here is written for an index. These keep the planner from planning each call afresh, and from
 * scanning a table that was small when it was last analysed and is now in the middle of an import.
 */
export const SESSION_SETTINGS = { plan_cache_mode: 'force_generic_plan', enable_seqscan: 'off', jit: 'off' };

/** For requests. A database that goes silent would otherwise hold them for as long as TCP takes to notice. */
export const SERVING = { query_timeout: 30, cancel_timeout: 2 };

export function connect(address: DatabaseAddress, timeouts?: typeof SERVING): Database {
  const common = { onnotice: () => {}, fetch_types: false, connect_timeout: 10, backoff: () => 0.1, ...timeouts };
  const client =
    'url' in address
      ? postgres(address.url, { ...common, connection: { application_name: 'unmap', ...SESSION_SETTINGS } })
      : // The embedded database has one session, so a second connection would only queue behind the first.
        postgres({ ...common, path: address.socketPath, user: 'postgres', database: 'postgres', ssl: false, max: 1 });
  return drizzle(client);
}
