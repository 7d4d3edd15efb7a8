// What `unmap doctor` looks at. It makes no data folder and runs no migration.
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { createTransport } from 'nodemailer';
import { z } from 'zod';
import { connect } from '@/lib/db/connection';
import { tryFolderLock } from '@/lib/db/file-lock';
import { checkFolder } from '@/lib/db/folder-format';
import { diskProblem, freeBytes } from '@/lib/db/free-space';
import { type LiveData, readLiveData } from '@/lib/db/live-data';
import { pendingMigrations } from '@/lib/db/migrations';
import { connectStore, lacksDatabase } from '@/lib/db/store';
import { isLoopbackHost } from '@/lib/loopback';
import { openArchive } from '@/lib/maps/archive';
import { Engine } from '@/lib/routing/engine';
import { liveGraphFolder } from '@/lib/routing/graph-files';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { checkPort } from './port';
import type { Settings } from './settings';

/** A database that is up to date also gives what is in service. */
export type Verdict = [status: 'ok' | 'warning' | 'failure', detail: string, live?: LiveData];

const LOW_DISK_BYTES = 1e9;

const healthSchema = z.object({ version: z.string(), geocoding: z.string(), routing: z.string() });

export function siteAddress({ siteUrl, apiUrl }: Settings): Verdict {
  const plain = [siteUrl, apiUrl].find((url) => url.startsWith('http:') && !isLoopbackHost(new URL(url).hostname));
  return plain ? ['warning', `${plain} is plain HTTP, so keys and passwords travel in the clear.`] : ['ok', siteUrl];
}

export function folder({ dataDir }: Settings): Verdict {
  if (!existsSync(dataDir)) return ['warning', `${dataDir} does not exist yet. The first start makes it.`];
  const stats = statSync(dataDir);
  if (!stats.isDirectory()) return ['failure', `${dataDir} is not a folder.`];
  accessSync(dataDir, constants.R_OK | constants.W_OK);
  checkFolder(dataDir);
  const isShared = process.platform !== 'win32' && (stats.mode & 0o077) !== 0;
  return isShared ? ['warning', `Other users can enter ${dataDir}. Close it with chmod 700.`] : ['ok', dataDir];
}

export function disk({ dataDir }: Settings): Verdict {
  const problem = diskProblem(dataDir);
  if (problem) return ['failure', problem];
  const free = freeBytes(dataDir);
  return [free < LOW_DISK_BYTES ? 'warning' : 'ok', `${(free / 1e9).toFixed(1)} GB free`];
}

export async function database(settings: Settings): Promise<Verdict> {
  if (lacksDatabase(settings)) return ['warning', 'There is no embedded database yet. The first start makes it.'];
  const { db, close } = await connectStore(settings);
  try {
    const pending = await pendingMigrations(db);
    if (pending > 0) return ['warning', `The next start or command will run ${pending} of its migrations.`];
    const live = await readLiveData(db);
    if (settings.databaseUrl) return ['ok', `PostgreSQL ${db.$client.parameters.server_version}`, live];
    const risk = 'The embedded database can be damaged by a power cut. Set DATABASE_URL for production.';
    return settings.isLoopback ? ['ok', 'embedded', live] : ['warning', risk, live];
  } finally {
    await close();
  }
}

export async function replica(url: string, live: LiveData): Promise<Verdict> {
  const db = connect({ url });
  const copy = await readLiveData(db).finally(() => db.$client.end({ timeout: 1 }));
  if (copy.deploymentId !== live.deploymentId) return ['failure', 'DATABASE_READ_URL is not a copy of DATABASE_URL.'];
  return copy.version < live.version ? ['warning', 'It has yet to replay the latest import.'] : ['ok', 'up to date'];
}

export function data({ datasets }: LiveData): Verdict {
  const imported = datasets.filter(({ checksum, layer }) => !checksum && !layer).map(({ name }) => name);
  if (imported.length > 0) return ['ok', imported.join(', ')];
  return ['warning', 'No real streets or addresses have been imported. See `unmap import --help`.'];
}

export async function router({ routerUrl, dataDir }: Settings, live: LiveData | undefined): Promise<Verdict> {
  if (routerUrl) {
    await new Engine({ url: routerUrl }).ping();
    return ['ok', 'UNMAP_ROUTER_URL answers'];
  }
  const problem = engineProblem();
  if (problem) return ['warning', `Routing is off: ${problem}`];
  if (!live?.graph) return ['warning', 'There is no routing graph yet. The first start builds one.'];
  if (liveGraphFolder(dataDir, live)) return ['ok', `graph built on ${live.graph.builtAt.toISOString().slice(0, 10)}`];
  const remedy = 'A start rebuilds it if the roads were imported with this UNMAP_DATA_DIR. If not, import them again.';
  return ['failure', `The routing graph is not in ${dataDir}. ${remedy}`];
}

export async function basemap(location: string): Promise<Verdict> {
  return ['ok', `to zoom ${(await openArchive(location)).maxZoom}`];
}

export async function mail(url: string): Promise<Verdict> {
  await createTransport(url).verify();
  return ['ok', 'UNMAP_SMTP_URL answers'];
}

function isServing(dataDir: string): boolean {
  if (!existsSync(dataDir)) return false;
  const unlock = tryFolderLock(dataDir, 'server');
  unlock?.();
  return !unlock;
}

export async function server({ dataDir, host, port, metrics }: Settings): Promise<Verdict> {
  if (!isServing(dataDir)) {
    await checkPort(host, port);
    if (metrics) await checkPort(metrics.host, metrics.port);
    return ['ok', `not running, and port ${port} is free`];
  }
  const address = host === '0.0.0.0' ? '127.0.0.1' : host === '::' ? '[::1]' : host.includes(':') ? `[${host}]` : host;
  const response = await fetch(`http://${address}:${port}/health`).catch(() => undefined);
  const health = healthSchema.safeParse(await response?.json().catch(() => undefined)).data;
  if (!health) return ['failure', `A server has ${dataDir}, but it is starting, or is not on port ${port}.`];
  const state = `unmap ${health.version} on port ${port}: geocoding is ${health.geocoding}, routing is ${health.routing}`;
  return [response?.ok ? 'ok' : 'failure', state];
}
