import type { Database } from '@/lib/db/connection';
import { lacksDatabase, openStore, type Store } from '@/lib/db/store';
import { setLogLevel } from '@/lib/log';
import { readSettings, type Settings } from '@/lib/runtime/settings';
import { progress } from './terminal';

export async function withStore<T>(settings: Settings, work: (store: Store) => Promise<T>): Promise<T> {
  setLogLevel(settings.logLevel);
  if (lacksDatabase(settings)) progress.step(`Creating the embedded database in ${settings.dataDir}`);
  const store = await openStore(settings);
  progress.finish();
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export function withDatabase<T>(work: (db: Database) => Promise<T>): Promise<T> {
  return withStore(readSettings(), ({ db }) => work(db));
}
