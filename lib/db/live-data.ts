import { asc, eq, getTableColumns } from 'drizzle-orm';
import type { Database } from './connection';
import { Fresh } from './fresh';
import { datasets, deployment } from './schema/data';

/** No request starts on a view of the live data that is older than this. */
export const LIVE_DATA_MAX_AGE_MS = 250;

export type Dataset = Omit<typeof datasets.$inferSelect, 'lexicon'>;

/** What is in service. */
export interface LiveData {
  deploymentId: string;
  version: number;
  /** Oldest first. */
  datasets: Dataset[];
  graph: { id: string; builtAt: Date } | undefined;
}

export async function readLiveData(db: Database): Promise<LiveData> {
  const { lexicon: _, ...datasetColumns } = getTableColumns(datasets);
  const { id, dataVersion, graph, graphBuiltAt } = deployment;
  const rows = await db
    .select({ id, dataVersion, graph, graphBuiltAt, dataset: datasetColumns })
    .from(deployment)
    .leftJoin(datasets, eq(datasets.state, 'live'))
    .orderBy(asc(datasets.id));
  const [first] = rows;
  if (!first) throw new Error('The database has not been set up');
  return {
    deploymentId: first.id,
    version: first.dataVersion,
    datasets: rows.flatMap(({ dataset }) => dataset ?? []),
    graph: first.graph && first.graphBuiltAt ? { id: first.graph, builtAt: first.graphBuiltAt } : undefined,
  };
}

/** Something worked out from the live data, and worked out again whenever that changes. */
export function followLiveData<T>(
  db: Database,
  derive: (live: LiveData, previous: T | undefined) => T | Promise<T>,
): Fresh<T> {
  let version: number | undefined;
  return new Fresh<T>(async (previous) => {
    const [current] = await db.$client<{ version: number }[]>`select data_version as version from deployment where one`;
    if (previous !== undefined && current?.version === version) return previous;
    const live = await readLiveData(db);
    const derived = await derive(live, previous);
    version = live.version;
    return derived;
  }, LIVE_DATA_MAX_AGE_MS);
}
