import { Meter } from '@/lib/accounts/meter';
import { followContext } from '@/lib/db/catalog';
import { connect } from '@/lib/db/connection';
import { followReplica } from '@/lib/db/replica';
import type { Site } from '@/lib/gateway/site-api';
import { Tiles } from '@/lib/maps/tiles';
import { Engine, type EngineAddress } from '@/lib/routing/engine';
import { readSettings, type Settings } from './settings';
import { readSidecars } from './sidecars';

/** This process's connections and caches. */
export interface Deployment extends Site {
  settings: Settings;
  engineAddress: EngineAddress;
  close: () => Promise<void>;
}

function create(): Deployment {
  const settings = readSettings();
  const { database, engine: engineAddress } = readSidecars(settings);
  const db = connect(database);
  const meter = new Meter(db);
  const engine = new Engine(engineAddress);
  const tiles = new Tiles(settings.basemap);
  const replica = settings.databaseReadUrl ? connect({ url: settings.databaseReadUrl }) : undefined;
  const current = replica ? followReplica(db, replica) : followContext(db);
  return {
    settings,
    db,
    engineAddress,
    meter,
    siteUrl: settings.siteUrl,
    apiUrl: settings.apiUrl,
    isLoopback: settings.isLoopback,
    async context() {
      const { db: searched, catalog } = await current();
      return { db: searched, catalog, engine, tiles, apiUrl: settings.apiUrl };
    },
    async close() {
      await meter.flush();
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
