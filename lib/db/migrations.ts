import { readMigrationFiles } from 'drizzle-orm/migrator';
import { migrate } from 'drizzle-orm/postgres-js/migrator';
import { OperatorError } from '@/lib/errors';
import { packageFile } from '@/lib/package-files';
import type { Database } from './connection';
import { upgradeNameIndexes } from './name-indexes';
import { deployment } from './schema/data';

const config = { migrationsFolder: packageFile('drizzle'), migrationsSchema: 'public' };

/** How many of this release's migrations the database lacks. One that has any other is refused. */
export async function pendingMigrations({ $client: sql }: Database): Promise<number> {
  const known = readMigrationFiles(config).map(({ folderMillis }) => folderMillis);
  const isNew = (await sql`select where to_regclass('public.__drizzle_migrations') is null`).length > 0;
  const [latest] = isNew
    ? []
    : await sql<{ at: number | null }[]>`select max(created_at)::float8 as at from public.__drizzle_migrations`;
  const at = latest?.at ?? 0;
  if (at > Math.max(...known))
    throw new OperatorError('This database was made by a newer release of unmap. Upgrade unmap to open it.');
  return known.filter((millis) => millis > at).length;
}

/** Drizzle runs them in one transaction, but takes no lock: the caller must. */
export async function upgrade(db: Database): Promise<void> {
  if ((await pendingMigrations(db)) > 0) await migrate(db, config);
  await db.insert(deployment).values({}).onConflictDoNothing();
  await upgradeNameIndexes(db);
}
