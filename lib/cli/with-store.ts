import { lacksDatabase, openStore, type Store } from '@/lib/db/store';
import { setLogLevel } from '@/lib/log';
import type { Settings } from '@/lib/runtime/settings';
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
