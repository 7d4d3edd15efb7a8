import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, getTableName, inArray, ne, notInArray, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db/connection';
import { diskProblem } from '@/lib/db/free-space';
import { LIVE_DATA_MAX_AGE_MS, type LiveData, readLiveData } from '@/lib/db/live-data';
import { awaitReplica } from '@/lib/db/replica';
import { DATASET_TABLES, datasets, deployment } from '@/lib/db/schema';
import type { Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import type { CountryShapes } from '@/lib/geo/country';
import type { RoutingFolders } from '@/lib/routing/graph-files';

export interface Release {
  datasetIds: number[];
  /** Null for no graph; left out to keep the one in service. */
  graph?: string | null;
  country?: CountryShapes;
}

const DELETE_BATCH = 5_000;
/** Long enough for every server to have seen the change and finished the requests that began before it. */
const HANDOVER_MS = LIVE_DATA_MAX_AGE_MS * 3;

/** Lets searches be answered from the index alone. The embedded database never does this by itself. */
export async function vacuum(db: Database): Promise<void> {
  for (const table of DATASET_TABLES.map(getTableName))
    await db.$client.unsafe(`vacuum (analyze, truncate false) ${table}`);
}

/** Puts exactly these datasets in service, with their graph, in one transaction. */
export async function publish(
  { db, databaseReadUrl }: Store,
  before: LiveData,
  { datasetIds, graph, country }: Release,
): Promise<void> {
  const added = datasetIds.filter((id) => !before.datasets.some((dataset) => dataset.id === id));
  await db.transaction(async (tx) => {
    await tx
      .update(datasets)
      .set({ state: 'retired' })
      .where(and(eq(datasets.state, 'live'), notInArray(datasets.id, datasetIds)));
    const published = await tx
      .update(datasets)
      .set({ state: 'live', importedAt: new Date() })
      .where(and(inArray(datasets.id, added), eq(datasets.state, 'loading')))
      .returning({ id: datasets.id });
    if (published.length !== added.length) throw new OperatorError('Another import took over. Run this one again.');
    const graphBuiltAt = graph === undefined ? undefined : new Date();
    await tx.update(deployment).set({ dataVersion: sql`${deployment.dataVersion} + 1`, country, graph, graphBuiltAt });
  });
  if (before.datasets.length === 0) return;
  if (databaseReadUrl) await awaitReplica(databaseReadUrl, before.version + 1);
  await sleep(HANDOVER_MS);
}

/** Deletes every file and row that is not in service. The files go first, since only that makes room on a full disk. */
export async function sweep({ db, dataDir, databaseUrl }: Store, folders: RoutingFolders): Promise<void> {
  const live = await readLiveData(db);
  folders.keepOnly(
    live.graph?.id,
    live.datasets.map(({ id }) => id),
  );
  const dead = await db
    .update(datasets)
    .set({ state: 'retired' })
    .where(ne(datasets.state, 'live'))
    .returning({ id: datasets.id });
  for (const { id } of dead) {
    for (const table of DATASET_TABLES.map(getTableName)) {
      const statement = `delete from ${table} where ctid = any(array(select ctid from ${table} where dataset = $1 limit ${DELETE_BATCH}))`;
      do {
        // Deleting rows lengthens the database's log, so they wait for an import that has room.
        if (!databaseUrl && diskProblem(dataDir)) return;
      } while ((await db.$client.unsafe(statement, [id])).count === DELETE_BATCH);
    }
    await db.delete(datasets).where(eq(datasets.id, id));
  }
  if (dead.length > 0) await vacuum(db);
}
