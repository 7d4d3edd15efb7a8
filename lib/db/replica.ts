import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/log';
import { followContext } from './catalog';
import { connect, type Database } from './connection';

const RETRY_MS = 5_000;
const LONGEST_LAG_MS = 60_000;

/**
 * Like `followContext`, on the replica for as long as it answers and on the primary meanwhile. The catalog always
 * comes from the database that is then searched, so a replica that lags gives older answers, never mixed ones.
 */
export function followReplica(primary: Database, replica: Database): ReturnType<typeof followContext> {
  const [fromPrimary, fromReplica] = [followContext(primary), followContext(replica)];
  let isAway = false;
  async function awaitReturn(): Promise<void> {
    while (!(await fromReplica().then(Boolean, () => false))) await sleep(RETRY_MS, undefined, { ref: false });
    log('info', 'the replica in DATABASE_READ_URL is back in use');
    isAway = false;
  }
  return async () => {
    if (isAway) return fromPrimary();
    try {
      return await fromReplica();
    } catch (error) {
      if (!isAway) {
        log('warn', 'the replica in DATABASE_READ_URL failed, so the primary is searched', { error });
        isAway = true;
        void awaitReturn();
      }
      return fromPrimary();
    }
  };
}

/** A replica that lags could otherwise replay a change and the deletion of the old rows in the same instant. */
export async function awaitReplica(url: string, version: number): Promise<void> {
  const { $client: sql } = connect({ url });
  try {
    for (const deadline = Date.now() + LONGEST_LAG_MS; Date.now() < deadline; await sleep(100))
      if ((await sql`select from deployment where data_version >= ${version}`).length > 0) return;
  } catch {
    // Nobody is searching a replica that cannot be reached.
  } finally {
    await sql.end({ timeout: 1 });
  }
}
