import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, OperatorError } from '@/lib/errors';
import { connect, type Database } from './connection';
import { embeddedDatabaseFolder, privateSocket } from './data-folder';
import { holdEmbeddedDatabase } from './embedded/hold';
import { tryFolderLock } from './file-lock';
import { checkFolder, claimFolder } from './folder-format';
import { upgrade } from './migrations';

export interface StoreSettings {
  dataDir: string;
  databaseUrl: string | undefined;
  databaseReadUrl?: string;
}

/** A running, migrated database and the data folder that goes with it. */
export interface Store extends StoreSettings {
  db: Database;
  close: () => Promise<void>;
}

const OLDEST_POSTGRES = 15;

/** Whether opening the store would make a new embedded database. */
export function lacksDatabase({ dataDir, databaseUrl }: StoreSettings): boolean {
  return !databaseUrl && !existsSync(embeddedDatabaseFolder(dataDir));
}

/** Runs work that no other process may do at the same time, on this data folder or this database. */
export async function exclusively<T>(
  store: Store,
  name: string,
  work: () => Promise<T>,
  onWait: () => void = () => {},
): Promise<T> {
  // Advisory locks exclude nobody in the embedded database's shared session, but there the folder's lock is enough.
  const session = store.databaseUrl ? await store.db.$client.reserve() : undefined;
  const key = `unmap ${name}`;
  try {
    for (let attempt = 0; ; attempt++) {
      const unlock = tryFolderLock(store.dataDir, name);
      try {
        if (unlock && !session) return await work();
        if (unlock && session && (await session`select 1 where pg_try_advisory_lock(hashtext(${key}))`).length > 0) {
          // A session that was lost has given up its lock already.
          return await work().finally(() => session`select pg_advisory_unlock(hashtext(${key}))`.catch(() => {}));
        }
      } finally {
        unlock?.();
      }
      if (attempt === 0) onWait();
      await sleep(100);
    }
  } finally {
    session?.release();
  }
}

async function checkServer({ $client: sql }: Database): Promise<void> {
  const [server] = await sql<{ major: number; encoding: string }[]>`
    select current_setting('server_version_num')::int / 10000 as major, current_setting('server_encoding') as encoding
  `.catch((error: unknown) => {
    throw new OperatorError(`Cannot connect to the database in DATABASE_URL: ${messageOf(error)}`);
  });
  if (server && server.major < OLDEST_POSTGRES) {
    throw new OperatorError(`DATABASE_URL is PostgreSQL ${server.major}; ${OLDEST_POSTGRES} or later is needed.`);
  }
  if (server && !['UTF8', 'SQL_ASCII'].includes(server.encoding)) {
    throw new OperatorError(`The database in DATABASE_URL is encoded as ${server.encoding}; create it with UTF8.`);
  }
}

function closingOnFailure(close: Store['close'], work: Promise<void>): Promise<void> {
  return work.catch(async (error: unknown) => {
    await close();
    throw error;
  });
}

/** Reaches the database, and leaves it as it is. */
export async function connectStore({ dataDir, databaseUrl, databaseReadUrl }: StoreSettings): Promise<Store> {
  checkFolder(dataDir);
  const release = databaseUrl ? undefined : await holdEmbeddedDatabase(dataDir);
  const db = connect(databaseUrl ? { url: databaseUrl } : { socketPath: privateSocket(dataDir, 'database') });
  const close = async (): Promise<void> => {
    await db.$client.end({ timeout: 5 });
    await release?.();
  };
  if (databaseUrl) await closingOnFailure(close, checkServer(db));
  return { db, dataDir, databaseUrl, databaseReadUrl, close };
}

export async function openStore(settings: StoreSettings): Promise<Store> {
  claimFolder(settings.dataDir);
  const store = await connectStore(settings);
  await closingOnFailure(
    store.close,
    exclusively(store, 'migrate', () => upgrade(store.db)),
  );
  return store;
}
