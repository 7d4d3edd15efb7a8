import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '@/lib/package-files';

export const ROOT = packageFile();

/** Real Canadian data, where a copy lies beside the checkout. */
export const SHARED_DATA = join(ROOT, '../shared/data');
export const hasSharedData = existsSync(join(SHARED_DATA, 'osm'));

export function sharedExtracts() {
  return readdirSync(join(SHARED_DATA, 'osm')).map((name) => join(SHARED_DATA, 'osm', name));
}

/** The test run's global set-up names one folder for all of these, and removes it at the end. */
export function temporaryFolder() {
  return mkdtempSync(join(process.env.UNMAP_TEST_FOLDER ?? tmpdir(), 'unmap-'));
}

/** The options that make a child process someone other than root. */
export function ordinaryUser() {
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : {};
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function findProgram(name, extraFolders = []) {
  return [...(process.env.PATH ?? '').split(delimiter), ...extraFolders]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name));
  return [...onPath, process.env.UNMAP_TEST_CHROMIUM].find(Boolean);
}

export async function until(condition, what, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A small seeded generator (mulberry32), so that a failure can be repeated. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
