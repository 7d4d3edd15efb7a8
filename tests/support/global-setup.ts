import { rmSync } from 'node:fs';
import { findChromium, findProgram, hasSharedData, temporaryFolder } from './machine';
import { startPostgres } from './postgres';

export default async function setUp() {
  const folder = temporaryFolder();
  const server = await startPostgres();
  process.env.UNMAP_TEST_FOLDER = folder;
  if (server) process.env.UNMAP_TEST_POSTGRES = server.url;
  const programs = { PostgreSQL: server, Chromium: findChromium(), Python: findProgram('python3') };
  const missing = Object.keys(programs)
    .filter((name) => !programs[name])
    .join(' and ');
  if (missing) console.warn(`Skipping the suites that need ${missing}, which could not be found.`);
  if (missing && process.env.CI) {
    await server?.stop();
    throw new Error('CI must not skip a suite.');
  }
  if (!hasSharedData) console.warn('../shared/data is not there: skipping the suites on real data.');
  return async () => {
    await server?.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
