import { Meter } from '@/lib/accounts/meter';
import { followContext } from '@/lib/db/catalog';
import { connect, SERVING } from '@/lib/db/connection';
import { followReplica } from '@/lib/db/replica';
import type { Site } from '@/lib/gateway/site-api';
import { setLogLevel } from '@/lib/log';
import { Tiles } from '@/lib/maps/tiles';
import { Engine } from '@/lib/routing/engine';
import { readSettings, type Settings } from './settings';
import { readSidecars } from './sidecars';

/** This process's connections and caches. */
export interface Deployment extends Site {
  settings: Settings;
  close: () => Promise<void>;
}

function create(): Deployment {
  const settings = readSettings();
  setLogLevel(settings.logLevel);
  const sidecars = readSidecars(settings);
  const db = connect(sidecars.database, SERVING);
  const meter = new Meter(db);
  const engine = new Engine(sidecars.engine);
  const tiles = new Tiles(settings.basemap);
  const replica = settings.databaseReadUrl ? connect({ url: settings.databaseReadUrl }, SERVING) : undefined;
  const current = replica ? followReplica(db, replica) : followContext(db);
  return {
    settings,
    db,
    meter,
    siteUrl: settings.siteUrl,
    apiUrl: settings.apiUrl,
    isLoopback: settings.isLoopback,
    trustedProxies: settings.trustedProxies,
    async context() {
      const { db: searched, catalog } = await current();
      return { db: searched, catalog, engine, tiles, apiUrl: settings.apiUrl };
    },
    async close() {
      await meter.close();
      await Promise.all([db, replica].map((each) => each?.$client.end({ timeout: 2 })));
    },
  };
}

let deployment: Deployment | undefined;

/** Made on first use, so that building the site needs no settings and no database. */
export function getDeployment(): Deployment {
  deployment ??= create();
  return deployment;
}
