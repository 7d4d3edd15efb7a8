import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium, findProgram, hasSharedData, ROOT, temporaryFolder } from './machine';
import { startPostgres } from './postgres';

function playwrightsChromium() {
  const installer = [join(ROOT, 'node_modules/playwright-core/cli.js'), 'install', '--no-shell', 'chromium'];
  if (!existsSync(chromium.executablePath()))
    spawnSync(process.execPath, installer, { stdio: 'inherit', timeout: 300_000 });
  return [chromium.executablePath()].find(existsSync);
}

export default async function setUp() {
  const folder = temporaryFolder();
  const server = await startPostgres();
  process.env.UNMAP_TEST_FOLDER = folder;
  if (server) process.env.UNMAP_TEST_POSTGRES = server.url;
  if (!findChromium()) process.env.UNMAP_TEST_CHROMIUM = playwrightsChromium() ?? '';
  const skipped = [
    !server && 'PostgreSQL could not be found. Skipping every suite’s run on a database server.',
    !findChromium() &&
      `Chromium could be neither found nor installed. Skipping, in tests/browser: ${readdirSync(join(ROOT, 'tests/browser')).join(', ')}.`,
    !findProgram('python3') && 'Python could not be found. Skipping the routing tests that use a stock Valhalla.',
  ].filter(Boolean);
  for (const message of skipped) console.warn(message);
  if (skipped.length > 0 && process.env.CI) {
    await server?.stop();
    throw new Error('CI must not skip a suite.');
  }
  if (!hasSharedData) console.warn('../shared/data is not there: skipping the suites on real data.');
  return async () => {
    await server?.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
}
