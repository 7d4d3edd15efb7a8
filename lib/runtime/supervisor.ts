import { fork } from 'node:child_process';
import type { Server } from 'node:http';
import type { Database } from '@/lib/db/connection';
import { privateSocket } from '@/lib/db/data-folder';
import { messageOf } from '@/lib/errors';
import { packageFile } from '@/lib/package-files';
import { Engine } from '@/lib/routing/engine';
import { engineProblem } from '@/lib/routing/valhalla-package';
import { listenOn } from './port';
import type { Settings } from './settings';
import { engineAddress, SIDECARS_VARIABLE, type Sidecars } from './sidecars';
import { Supervised } from './supervised';
import { createWorkers } from './workers';

// Only the commands that supervise load this file, and they may log before they start a child.
process.title = 'unmap supervisor';

function childEnvironment(settings: Settings, sidecars: Sidecars): NodeJS.ProcessEnv {
  const databaseSocket = settings.databaseUrl ? undefined : privateSocket(settings.dataDir, 'database');
  return {
    ...process.env,
    UNMAP_DATA_DIR: settings.dataDir,
    [SIDECARS_VARIABLE]: JSON.stringify({ databaseSocket, ...sidecars }),
  };
}

/** Valhalla, on a private socket or else on a loopback port. */
export function routerProcess(
  settings: Settings,
  listen: { routerSocket: string } | { host: string; port: number },
): Supervised {
  const env = {
    ...childEnvironment(settings, 'routerSocket' in listen ? listen : {}),
    ...('port' in listen && { HOST: listen.host, PORT: String(listen.port) }),
    UNMAP_ROUTER_URL: '',
  };
  return new Supervised('router', () => fork(packageFile('dist', 'router.js'), { env, execArgv: [] }));
}

/** Our own router, unless the operator has another. Geocoding is still worth serving where Valhalla will not load. */
async function startRouter(settings: Settings): Promise<{ sidecars: Sidecars; router?: Supervised; problem?: string }> {
  if (settings.routerUrl) return { sidecars: {} };
  const routerSocket = privateSocket(settings.dataDir, 'router');
  const router = routerProcess(settings, { routerSocket });
  const problem = engineProblem() ?? (await router.start().then(() => undefined, messageOf));
  if (problem) return { sidecars: { routerProblem: 'Valhalla cannot run on this server' }, problem };
  return { sidecars: { routerSocket }, router };
}

export interface Servers {
  /** Why routing is off, if it is. */
  routerProblem: string | undefined;
  stop: () => Promise<void>;
}

/** Starts the router, the gateway workers and the metrics, and resolves when all of them are ready. */
export async function startServers(settings: Settings, db: Database, { dev }: { dev: boolean }): Promise<Servers> {
  const { router, sidecars, problem } = await startRouter(settings);
  const { workers, stop: stopWorkers } = createWorkers(settings, dev ? 1 : settings.workers, {
    ...childEnvironment(settings, sidecars),
    NODE_ENV: dev ? 'development' : 'production',
  });
  let metrics: Server | undefined;
  const stop = async (): Promise<void> => {
    await stopWorkers();
    await router?.stop();
    metrics?.close();
  };
  try {
    if (settings.metrics) {
      const engine = new Engine(engineAddress(settings, sidecars));
      const probes = { database: () => db.$client`select 1`, router: () => engine.ping() };
      metrics = (await import('./metrics')).createMetricsServer({ dataDir: settings.dataDir, router, workers, probes });
      await listenOn(metrics, settings.metrics.host, settings.metrics.port);
    }
    await Promise.all(workers.map((worker) => worker.start()));
  } catch (error) {
    await stop();
    throw error;
  }
  return { routerProblem: problem, stop };
}
