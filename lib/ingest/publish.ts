import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, inArray, notInArray, sql } from 'drizzle-orm';
import { LIVE_DATA_MAX_AGE_MS, type LiveData } from '@/lib/db/live-data';
import { awaitReplica } from '@/lib/db/replica';
import { datasets, deployment } from '@/lib/db/schema/data';
import type { Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import type { CountryShapes } from '@/lib/geo/country';

export interface Release {
  datasetIds: number[];
  /** Null for no graph; left out to keep the one in service. */
  graph?: string | null;
  country?: CountryShapes;
}

/** Long enough for every server to have seen the change and finished the requests that began before it. */
const HANDOVER_MS = LIVE_DATA_MAX_AGE_MS * 3;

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
