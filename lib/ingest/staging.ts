import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { eq } from 'drizzle-orm';
import { getOrCreate } from '@/lib/collections';
import { readCountry } from '@/lib/db/catalog';
import { type Dataset, type LiveData, readLiveData } from '@/lib/db/live-data';
import { indexNames } from '@/lib/db/name-indexes';
import { type DatasetCounts, datasets } from '@/lib/db/schema/data';
import type { SourceId } from '@/lib/db/sources';
import { exclusively, type Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { Country, type CountryShapes } from '@/lib/geo/country';
import { type RoutingFolders, routingFolders } from '@/lib/routing/graph-files';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { type GraphBuild, startGraphBuild } from './graph';
import { loadDataset } from './loader';
import { TileWriter } from './map/tile-writer';
import type { Progress } from './progress';
import { publish } from './publish';
import type { ReadContext } from './readers/reader';
import type { RecordStream } from './records';
import { type Survey, survey } from './survey';
import { sweep, vacuum } from './sweep';

export interface DatasetInput {
  name: string;
  /** What to call it in messages. */
  title: string;
  source: SourceId;
  licence?: string;
  checksum?: string;
  city?: string;
  read: (context: ReadContext) => RecordStream;
}

type Member = Pick<Dataset, 'id' | 'name' | 'hasRoads'>;

/** A dataset that has been read. It has its counts once the change is done. */
export interface Staged extends Member {
  input: DatasetInput;
  survey: Survey;
  tiles: TileWriter;
  /** The rows that were left out, by reason. */
  skipped: Map<string, { count: number; first: string }>;
  counts?: DatasetCounts;
}

/** A change to the data, prepared beside what is being served and then put in service in one step. */
export class Staging {
  /** The datasets that will be live, oldest first. */
  private members: Member[];
  private readonly staged: Staged[] = [];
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
      await sweep(store, staging.folders);
      try {
        const result = await prepare(staging);
        await staging.finish();
        return result;
      } finally {
        await sweep(store, staging.folders).catch(() => {});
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

  /** Reads a dataset, which will replace any of the same name. */
  async add(input: DatasetInput): Promise<Staged> {
    const { country, progress } = this;
    const { name, source, licence, checksum } = input;
    const { db } = this.store;
    const [row] = await db.insert(datasets).values({ name, source, licence, checksum, state: 'loading' }).returning();
    if (!country || !row) throw new Error('The default data must be loaded first');
    const scratch = join(this.folders.scratch, String(row.id));
    const roadsFolder = this.folders.roadsOf(row.id);
    for (const folder of [scratch, roadsFolder]) mkdirSync(folder, { recursive: true });

    progress.step(`Reading ${input.title}`);
    const found: ReadContext['found'] = { hasRoads: false, sourceDate: undefined };
    const skipped: Staged['skipped'] = new Map();
    const skip = (reason: string, first: string): void =>
      void getOrCreate(skipped, reason, () => ({ count: 0, first })).count++;
    const doubt = (message: string): void => {
      // A doubtful file may be tried, but not in place of data that is being served.
      if (!this.members.some((member) => member.name === name)) progress.note(`Warning: ${message}`);
      else
        throw new OperatorError(
          `${message} It will not replace ${name}. To import it anyway, remove that dataset first.`,
        );
    };
    const tiles = new TileWriter(db, row.id);
    const surveyed = await survey(
      input.read({ country, scratch, roadsFolder, progress, tiles, found, skip, doubt }),
      country,
      scratch,
    );
    await tiles.finish();
    await db
      .update(datasets)
      .set({ extent: surveyed.extent, ...found })
      .where(eq(datasets.id, row.id));
    const staged = { id: row.id, name, hasRoads: found.hasRoads, input, survey: surveyed, tiles, skipped };
    this.remove(name);
    this.members = [...this.members, staged];
    this.staged.push(staged);
    this.graphIsStale ||= found.hasRoads;
    return staged;
  }

  /** Adds a dataset that `load` stores by itself, and describes. It will replace any of the same name. */
  async addLoaded<Description extends Partial<Dataset>>(
    fields: Pick<DatasetInput, 'name' | 'source' | 'licence'>,
    load: (id: number) => Promise<Description>,
  ): Promise<Description> {
    const { db } = this.store;
    const [row] = await db
      .insert(datasets)
      .values({ ...fields, state: 'loading' })
      .returning();
    if (!row) throw new Error('The dataset was not made');
    const description = await load(row.id);
    await db.update(datasets).set(description).where(eq(datasets.id, row.id));
    this.remove(row.name);
    this.members = [...this.members, row];
    return description;
  }

  private async startGraph(): Promise<GraphBuild | undefined> {
    const withRoads = this.members.filter(({ hasRoads }) => hasRoads).toReversed();
    const problem = engineProblem();
    if (problem) this.progress.note(`No routing graph was built: ${problem}`);
    if (problem || withRoads.length === 0) return undefined;
    const missing = withRoads.filter((member) => !this.hasRoadFiles(member)).map(({ name }) => name);
    if (missing.length > 0) {
      throw new OperatorError(
        `The roads of ${missing.join(', ')} are not in ${this.store.dataDir}, so the graph cannot be rebuilt. ` +
          'Use the UNMAP_DATA_DIR that they were imported with, or import them again in this same command.',
      );
    }
    this.progress.step('Joining the roads');
    return startGraphBuild(
      this.folders,
      withRoads.map(({ id }) => id),
    );
  }

  private async load(staged: Staged, country: Country): Promise<void> {
    const { db } = this.store;
    const { id, input } = staged;
    this.progress.step(`Loading ${input.title}`);
    const context = this.members.map((member) => member.id).filter((other) => other < id);
    const { source, city } = input;
    staged.counts = await loadDataset(
      { db, country, dataset: id, source, city, context, progress: this.progress, tiles: staged.tiles },
      staged.survey,
    );
    await db.update(datasets).set({ counts: staged.counts }).where(eq(datasets.id, id));
    this.progress.detail('indexing names');
    await indexNames(db, id);
  }

  private async finish(): Promise<void> {
    const { country, live, progress } = this;
    const isUnchanged = String(this.members.map(({ id }) => id)) === String(live.datasets.map(({ id }) => id));
    if (!country || (isUnchanged && !this.graphIsStale)) return;
    // Valhalla works on the graph while the database takes the rows.
    const build = this.graphIsStale ? await this.startGraph() : undefined;
    try {
      for (const staged of this.staged) await this.load(staged, country);
      await vacuum(this.store.db);
      await build?.finish(progress);
    } finally {
      await build?.cancel();
    }
    progress.step('Putting it in service');
    const graph = this.graphIsStale ? (build?.id ?? null) : undefined;
    await publish(this.store, live, { datasetIds: this.members.map(({ id }) => id), graph, country: this.shapes });
  }
}
