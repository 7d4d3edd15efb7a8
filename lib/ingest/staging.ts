import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { and, eq, getTableName, inArray, ne, notInArray, sql } from 'drizzle-orm';
import { readCountry } from '@/lib/db/catalog';
import { type Dataset, LIVE_DATA_MAX_AGE_MS, type LiveData, readLiveData } from '@/lib/db/live-data';
import { DATASET_TABLES, datasets, deployment } from '@/lib/db/schema';
import { exclusively, type Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { Country, type CountryShapes } from '@/lib/geo/country';
import { type RoutingFolders, routingFolders } from '@/lib/routing/graph-files';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { graphFromRoads } from './graph';
import { type Loaded, loadDataset } from './loader';
import type { Progress } from './progress';
import type { RecordStream } from './records';

/** What a reader is given, and what it reports besides its records. */
export interface ReadContext {
  country: Country;
  scratch: string;
  /** Where to leave road extracts for the graph. */
  roadsFolder: string;
  progress: Progress;
  found: { hasRoads: boolean; sourceDate: Date | undefined };
}

export interface DatasetInput {
  name: string;
  source: string;
  checksum?: string;
  city?: string;
  read: (context: ReadContext) => RecordStream;
}

type Member = Pick<Dataset, 'id' | 'name' | 'hasRoads'>;

const DELETE_BATCH = 5_000;
/** Long enough for every server to have seen the change and finished the requests that began before it. */
const HANDOVER_MS = LIVE_DATA_MAX_AGE_MS * 3;

/** A change to the data, prepared beside what is being served and then put in service in one step. */
export class Staging {
  /** The datasets that will be live, oldest first. */
  private members: Member[];
  private graphIsStale = false;
  private shapes: CountryShapes | undefined;
  private readonly folders: RoutingFolders;

  private constructor(
    private readonly store: Store,
    readonly live: LiveData,
    private country: Country | undefined,
    private readonly progress: Progress,
  ) {
    this.members = live.datasets;
    this.folders = routingFolders(store.dataDir, live.deploymentId);
  }

  /** Runs one change at a time. Whatever a failed or interrupted one leaves behind is cleared by the next. */
  static change<T>(store: Store, progress: Progress, prepare: (staging: Staging) => Promise<T>): Promise<T> {
    const change = async (): Promise<T> => {
      const staging = new Staging(store, await readLiveData(store.db), await readCountry(store.db), progress);
      await staging.sweep();
      try {
        const result = await prepare(staging);
        await staging.publish();
        return result;
      } finally {
        await staging.sweep().catch(() => {});
      }
    };
    return exclusively(store, 'import', change, () => progress.step('Waiting for another import to finish'));
  }

  get datasets(): readonly Member[] {
    return this.members;
  }

  hasRoadFiles({ id }: Member): boolean {
    return existsSync(this.folders.roadsOf(id));
  }

  setCountry(shapes: CountryShapes): void {
    this.shapes = shapes;
    this.country = new Country(shapes);
  }

  remove(name: string): void {
    this.graphIsStale ||= this.members.some((member) => member.name === name && member.hasRoads);
    this.members = this.members.filter((member) => member.name !== name);
  }

  rebuildGraph(): void {
    this.graphIsStale = true;
  }

  /** Loads a dataset, which replaces any of the same name. */
  async add({ name, source, checksum, city, read }: DatasetInput): Promise<Loaded & ReadContext['found']> {
    const { country, progress } = this;
    const { db } = this.store;
    const [row] = await db.insert(datasets).values({ name, source, checksum, state: 'loading' }).returning();
    if (!country || !row) throw new Error('The default data must be loaded first');
    this.remove(name);
    const scratch = join(this.folders.scratch, String(row.id));
    const roadsFolder = this.folders.roadsOf(row.id);
    for (const folder of [scratch, roadsFolder]) mkdirSync(folder, { recursive: true });

    const found: ReadContext['found'] = { hasRoads: false, sourceDate: undefined };
    const records = read({ country, scratch, roadsFolder, progress, found });
    const context = this.members.map(({ id }) => id);
    const loaded = await loadDataset({
      db,
      country,
      dataset: row.id,
      source,
      records,
      context,
      city,
      scratch,
      progress,
    });
    rmSync(scratch, { recursive: true });
    const { counts, extent, lexicon } = loaded;
    await db
      .update(datasets)
      .set({ counts, extent, lexicon, ...found })
      .where(eq(datasets.id, row.id));
    this.members = [...this.members, { id: row.id, name, hasRoads: found.hasRoads }];
    this.graphIsStale ||= found.hasRoads;
    return { ...loaded, ...found };
  }

  /** Returns the new graph's id, or null if there is to be none. */
  private async buildGraph(): Promise<string | null> {
    const withRoads = this.members.filter(({ hasRoads }) => hasRoads).toReversed();
    const problem = engineProblem();
    if (problem) this.progress.note(`No routing graph was built: ${problem}`);
    if (problem || withRoads.length === 0) return null;
    const missing = withRoads.filter((member) => !this.hasRoadFiles(member)).map(({ name }) => name);
    if (missing.length > 0) {
      throw new OperatorError(
        `The roads of ${missing.join(', ')} are not in ${this.store.dataDir}, so the graph cannot be rebuilt. ` +
          'Use the UNMAP_DATA_DIR that they were imported with, or import them again in this same command.',
      );
    }
    this.progress.step('Building the routing graph');
    return graphFromRoads(
      this.folders,
      withRoads.map(({ id }) => id),
      this.progress,
    );
  }

  private async publish(): Promise<void> {
    const { db } = this.store;
    const ids = this.members.map(({ id }) => id);
    const added = ids.filter((id) => !this.live.datasets.some((dataset) => dataset.id === id));
    if (added.length === 0 && ids.length === this.live.datasets.length && !this.graphIsStale) return;

    // Vacuuming lets searches be answered from the index alone; the embedded database never does it by itself.
    const tables = DATASET_TABLES.map(getTableName).join(', ');
    const vacuumed = db.$client.unsafe(`vacuum (analyze, truncate false) ${tables}`).execute();
    const [graph] = await Promise.all([this.graphIsStale ? this.buildGraph() : undefined, vacuumed]);

    this.progress.step('Putting it in service');
    await db.transaction(async (tx) => {
      await tx
        .update(datasets)
        .set({ state: 'retired' })
        .where(and(eq(datasets.state, 'live'), notInArray(datasets.id, ids)));
      const published = await tx
        .update(datasets)
        .set({ state: 'live', importedAt: new Date() })
        .where(and(inArray(datasets.id, added), eq(datasets.state, 'loading')))
        .returning({ id: datasets.id });
      if (published.length !== added.length) throw new OperatorError('Another import took over. Run this one again.');
      await tx.update(deployment).set({
        dataVersion: sql`${deployment.dataVersion} + 1`,
        country: this.shapes,
        ...(graph === undefined ? {} : { graph, graphBuiltAt: new Date() }),
      });
    });
    if (this.live.datasets.length > 0) await sleep(HANDOVER_MS);
  }

  /** Deletes every row and file that is not in service. */
  private async sweep(): Promise<void> {
    const { db } = this.store;
    const dead = await db
      .update(datasets)
      .set({ state: 'retired' })
      .where(ne(datasets.state, 'live'))
      .returning({ id: datasets.id });
    for (const { id } of dead) {
      for (const table of DATASET_TABLES.map(getTableName)) {
        const statement = `delete from ${table} where ctid = any(array(select ctid from ${table} where dataset = $1 limit ${DELETE_BATCH}))`;
        while ((await db.$client.unsafe(statement, [id])).count === DELETE_BATCH);
      }
      await db.delete(datasets).where(eq(datasets.id, id));
    }
    const live = await readLiveData(db);
    this.folders.keepOnly(
      live.graph?.id,
      live.datasets.map(({ id }) => id),
    );
  }
}
