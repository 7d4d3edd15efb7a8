import { isNull } from 'drizzle-orm';
import { UNRESTRICTED } from '@/lib/accounts/key-settings';
import { createLoneKey } from '@/lib/accounts/keys';
import { tryFolderLock } from '@/lib/db/file-lock';
import { claimFolder } from '@/lib/db/folder-format';
import { readLiveData } from '@/lib/db/live-data';
import { deployment } from '@/lib/db/schema/data';
import type { Store } from '@/lib/db/store';
import { OperatorError } from '@/lib/errors';
import { ensureServable, SAMPLE_DATASET } from '@/lib/ingest/built-in';
import { regionSlug } from '@/lib/ingest/download';
import { planImport } from '@/lib/ingest/plan';
import { checkPort } from '@/lib/runtime/port';
import { readSettings, type Settings } from '@/lib/runtime/settings';
import { startServers } from '@/lib/runtime/supervisor';
import { runImport } from './import';
import { COMMAND } from './npm-script';
import { exitOnSignal, nextSignal } from './signals';
import { progress } from './terminal';
import { withStore } from './with-store';

async function importMissingRegions(store: Store, settings: Settings, regions: string[]): Promise<void> {
  const { datasets } = await readLiveData(store.db);
  const inputs = regions.filter((region) => !datasets.some(({ name }) => name === regionSlug(region)));
  if (inputs.length > 0) await runImport(store, await planImport(inputs, {}), { mirror: settings.osmMirror });
}

/** True once in a database's life. */
async function isFirstStart({ db }: Store): Promise<boolean> {
  const claimed = await db
    .update(deployment)
    .set({ firstStartedAt: new Date() })
    .where(isNull(deployment.firstStartedAt))
    .returning({ id: deployment.id });
  return claimed.length > 0;
}

async function welcome(store: Store, settings: Settings, routerProblem: string | undefined): Promise<string> {
  const { datasets } = await readLiveData(store.db);
  const isSample = datasets.some(({ name }) => name === SAMPLE_DATASET);
  const paragraphs = [`unmap is running at ${settings.siteUrl}`];
  // A key is never written to a public server's log.
  if ((await isFirstStart(store)) && settings.isLoopback) {
    const { key } = await createLoneKey(store.db, 'dev', 'test', { ...UNRESTRICTED, name: 'first start' });
    const query = isSample ? '123+Main+St,+Sampleton' : 'Iqaluit';
    paragraphs.push(
      `Here is a test key. It is shown only this once:\n  curl -H "Authorization: Bearer ${key}" "${settings.apiUrl}/geocode/search?q=${query}"`,
    );
  } else paragraphs.push(`Make a key:\n  ${COMMAND} key create`);
  if (settings.isSignUpOpen)
    paragraphs.push(`Sign up to manage keys and see their usage:\n  ${settings.siteUrl}/dashboard`);
  else paragraphs.push(`Invite someone to the dashboard:\n  ${COMMAND} account invite EMAIL`);
  const intro = isSample
    ? "It has Canada's towns, postal areas and provinces, and the streets of fictional Sampleton.\nImport real streets"
    : 'Import more streets';
  paragraphs.push(`${intro}, by region or from an .osm.pbf file, while it runs:\n  ${COMMAND} import pe`);
  const undrawn = datasets
    .filter(({ source, counts }) => source === 'osm' && !counts?.outlines)
    .map(({ name }) => name);
  if (undrawn.length > 0) paragraphs.push(`Not on the map until imported again: ${undrawn.join(', ')}.`);
  if (routerProblem) paragraphs.push(`Routing is off: ${routerProblem}`);
  return `\n${[...paragraphs, 'Press Ctrl-C to stop.'].join('\n\n')}`;
}

export async function startCommand({ region = [], dev = false }: { region?: string[]; dev?: boolean }): Promise<void> {
  const settings = readSettings();
  const unknown = region.find((name) => !regionSlug(name));
  if (unknown)
    throw new OperatorError(
      `--region takes canada, a province or a territory, such as pe or alberta, not "${unknown}".`,
    );
  claimFolder(settings.dataDir);
  if (!tryFolderLock(settings.dataDir, 'server'))
    throw new OperatorError(`Another unmap server is already running on ${settings.dataDir}.`);
  await checkPort(settings.host, settings.port);
  if (settings.metrics) await checkPort(settings.metrics.host, settings.metrics.port);
  if (settings.basemap) await (await import('@/lib/maps/archive')).openArchive(settings.basemap);
  exitOnSignal();
  await withStore(settings, async (store) => {
    await importMissingRegions(store, settings, region);
    await ensureServable(store, progress, { graph: !settings.routerUrl });
    progress.step('Starting the server');
    const servers = await startServers(settings, store.db, { dev });
    try {
      const stopRequested = nextSignal();
      progress.finish();
      console.log(await welcome(store, settings, servers.routerProblem));
      await stopRequested;
    } finally {
      await servers.stop();
    }
  });
  console.error('Stopped.');
  process.exit(0);
}
