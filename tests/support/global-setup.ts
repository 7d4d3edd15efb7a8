import { rmSync } from 'node:fs';
import { hasSharedData, temporaryFolder } from './machine';
import { startPostgres } from './postgres';

export default async function setUp() {
  const folder = temporaryFolder();
  const server = await startPostgres();
  process.env.UNMAP_TEST_FOLDER = folder;
  if (server) process.env.UNMAP_TEST_POSTGRES = server.url;
  else if (process.env.CI) throw new Error('PostgreSQL is not installed, and CI must not skip its suites.');
  else
    console.warn('PostgreSQL is not installed: skipping the suites for a Postgres server and for plain `next start`.');
  if (!hasSharedData) console.warn('../shared/data is not there: skipping the suites on real data.');
  return async () => {
    await server?.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
