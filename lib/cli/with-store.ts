import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openStore, type Store } from '@/lib/db/store';
import { setLogLevel } from '@/lib/log';
import type { Settings } from '@/lib/runtime/settings';
import { progress } from './terminal';

export async function withStore<T>(settings: Settings, work: (store: Store) => Promise<T>): Promise<T> {
  setLogLevel(settings.logLevel);
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'postgres'))) {
    progress.step(`Creating the embedded database in ${settings.dataDir}`);
  }
  const store = await openStore(settings);
  progress.finish();
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
