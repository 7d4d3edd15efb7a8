import { eq, getTableName, inArray, ne } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { diskProblem } from '@/lib/db/free-space';
import { readLiveData } from '@/lib/db/live-data';
import { DATASET_TABLES, datasets } from '@/lib/db/schema/data';
import type { Store } from '@/lib/db/store';
import type { RoutingFolders } from '@/lib/routing/graph-files';

const TABLES = DATASET_TABLES.map(getTableName);
const PAGES_AT_A_TIME = 100;

/**
 * Frees the room of deleted rows, and tells the planner of new ones. The embedded database never does this by itself.
 * To `truncate` gives a table's empty end back to the disk, but locks its readers out for a moment.
 */
export async function vacuum(db: Database, { truncate = false } = {}): Promise<void> {
  for (const table of TABLES) await db.$client.unsafe(`vacuum (analyze, truncate ${truncate}) ${table}`);
}

/**
 * Deletes these datasets' rows a few pages at a time, and says whether it had room to finish. It keeps off the index
 * on `dataset`, through which each batch would pass over all the rows deleted before it.
 */
async function deleteRows({ db, dataDir, databaseUrl }: Store, table: string, ids: number[]): Promise<boolean> {
  const [{ pages } = { pages: 0 }] = await db.$client.unsafe<{ pages: number }[]>(
    `select (pg_relation_size('${table}') / current_setting('block_size')::int)::int as pages
     where exists (select from ${table} where dataset = any($1::int[]))`,
    [ids],
  );
  const statement = `delete from ${table}
    where ctid >= $2::text::tid and ctid < $3::text::tid and array_position($1::int[], dataset) is not null`;
  for (let page = 0; page < pages; page += PAGES_AT_A_TIME) {
    // Deleting rows lengthens the database's log, so they wait for an import that has room.
    if (!databaseUrl && diskProblem(dataDir)) return false;
    await db.$client.unsafe(statement, [ids, `(${page},0)`, `(${page + PAGES_AT_A_TIME},0)`], { prepare: true });
  }
  return true;
}

/** Deletes every file and row that is not in service. The files go first, since only that makes room on a full disk. */
export async function sweep(store: Store, folders: RoutingFolders): Promise<void> {
  const { db } = store;
  const live = await readLiveData(db);
  folders.keepOnly(
    live.graph?.id,
    live.datasets.map(({ id }) => id),
  );
  // A failed import's rows are at the tables' ends, and may be what filled the disk.
  const hasFailed = (await db.$count(datasets, eq(datasets.state, 'loading'))) > 0;
  const dead = await db
    .update(datasets)
    .set({ state: 'retired' })
    .where(ne(datasets.state, 'live'))
    .returning({ id: datasets.id });
  if (dead.length === 0) return;
  const ids = dead.map(({ id }) => id);
  for (const table of TABLES) if (!(await deleteRows(store, table, ids))) return;
  await db.delete(datasets).where(inArray(datasets.id, ids));
  await vacuum(db, { truncate: hasFailed });
}
