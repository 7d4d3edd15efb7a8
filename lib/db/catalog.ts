import { and, inArray, sql } from 'drizzle-orm';
import { Gazetteer } from '@/lib/address/gazetteer';
import { Lexicon } from '@/lib/address/lexicon';
import type { NameIndex } from '@/lib/address/name-index';
import type { Place } from '@/lib/address/place';
import { ApiError } from '@/lib/errors';
import { Country } from '@/lib/geo/country';
import { unpackRuns } from '@/lib/geo/packed-points';
import { SeasonalRoads } from '@/lib/geo/seasonal-roads';
import type { Database } from './connection';
import { followLiveData, type LiveData } from './live-data';
import { readNameIndex } from './name-indexes';
import { datasets, deployment, places, seasonalRoads } from './schema/data';

/** The live data, with the parts of it that every gateway keeps in memory. */
export interface Catalog extends LiveData {
  datasetIds: number[];
  country: Country;
  gazetteer: Gazetteer;
  lexicon: Lexicon;
  nameIndexes: NameIndex[];
  seasonalRoads: SeasonalRoads;
}

export async function readCountry(db: Database): Promise<Country | undefined> {
  const [row] = await db.select({ country: deployment.country }).from(deployment);
  return row?.country ? new Country(row.country) : undefined;
}

export function readResidentPlaces(db: Database, datasetIds: number[]): Promise<Place[]> {
  return db
    .select()
    .from(places)
    .where(and(sql`resident`, inArray(places.dataset, datasetIds)))
    .orderBy(places.dataset, places.id);
}

/** Nothing until the default data has been loaded. */
export async function readCatalog(db: Database, live: LiveData, previous?: Catalog): Promise<Catalog | undefined> {
  const country = await readCountry(db);
  if (!country || live.datasets.length === 0) return undefined;
  const datasetIds = live.datasets.map(({ id }) => id);
  const lexicons = await db.select({ bytes: datasets.lexicon }).from(datasets).where(inArray(datasets.id, datasetIds));
  const seasonal = await db.select().from(seasonalRoads).where(inArray(seasonalRoads.dataset, datasetIds));
  const nameIndexes: NameIndex[] = [];
  for (const id of datasetIds) {
    const index = previous?.nameIndexes.find(({ dataset }) => dataset === id) ?? (await readNameIndex(db, id));
    if (index) nameIndexes.push(index);
  }
  return {
    ...live,
    nameIndexes,
    seasonalRoads: new SeasonalRoads(seasonal.map(({ name, line }) => ({ name, line: unpackRuns(line).flat() }))),
    datasetIds,
    country,
    gazetteer: new Gazetteer(await readResidentPlaces(db, datasetIds), country),
    lexicon: new Lexicon(lexicons.flatMap(({ bytes }) => bytes ?? [])),
  };
}

/** Returns a function that gives the database with its catalog as it now stands. */
export function followContext(db: Database): () => Promise<{ db: Database; catalog: Catalog }> {
  const current = followLiveData<{ catalog: Catalog | undefined }>(db, async (live, previous) => ({
    catalog: await readCatalog(db, live, previous?.catalog),
  }));
  return async () => {
    const { catalog } = await current.get();
    if (!catalog) throw new ApiError('service_unavailable', 'geocoding is not available on this deployment');
    return { db, catalog };
  };
}
